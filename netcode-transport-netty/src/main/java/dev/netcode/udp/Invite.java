package dev.netcode.udp;

import dev.netcode.udp.protocol.InviteContent;
import dev.netcode.udp.protocol.PacketFormat;
import dev.netcode.udp.protocol.TraversalFormat;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * All that a friend needs to join a player's game: how to reach the host, its pin, and a password.
 * Its text is one line of letters and digits. Anyone who has it can join, for as long as the host
 * keeps its key. Immutable.
 */
public final class Invite {
  private static final String PREFIX = "join";
  private static final int FORMAT = 1;
  private static final Pattern VERSION = Pattern.compile(PREFIX + "[0-9]+");
  private static final int RADIX = 36;
  private static final int MAX_TEXT_LENGTH = 4096;
  private static final int MAX_BYTES = 160;

  // An address starts with these flags.
  private static final int IPV6 = 1;
  private static final int SAME_PORT = 2;
  private static final int RELAY = 4;

  final InviteContent content;

  Invite(InviteContent content) {
    this.content = content;
  }

  /**
   * Reads an invite as it was pasted. Letter case, spaces, line breaks, punctuation and words
   * around it do not matter.
   *
   * @throws IllegalArgumentException with a sentence for the player, if the text holds no invite,
   *     two different ones, a damaged one, or one from another version
   */
  public static Invite parse(String text) {
    String start = PREFIX + FORMAT;
    String advice = " Paste only the line that starts with " + start + "-";
    if (text.length() > MAX_TEXT_LENGTH) {
      throw new IllegalArgumentException("This text is too long to be an invite." + advice);
    }
    String lower = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    String plain = lower.replaceAll("[^a-z0-9]", "");
    Invite found = null;
    for (int at = plain.indexOf(start); at >= 0; at = plain.indexOf(start, at + 1)) {
      Invite next = readDigits(plain, at + start.length());
      if (found == null) {
        found = next;
      } else if (next != null && !next.equals(found)) {
        throw new IllegalArgumentException("This text has more than one invite. Paste only one.");
      }
    }
    if (found != null) {
      return found;
    }
    Matcher version = VERSION.matcher(lower);
    if (!version.find()) {
      throw new IllegalArgumentException("This is not an invite." + advice);
    }
    throw new IllegalArgumentException(
        version.group().equals(start)
            ? "The invite is damaged or incomplete. Copy the whole line again."
            : "This invite is from another version of the game. Update the game, or ask for a new invite.");
  }

  /**
   * Returns the invite whose digits start at an index, or null. Words may follow it, so it ends
   * where the checksum first fits.
   */
  private static @Nullable Invite readDigits(String plain, int from) {
    BigInteger radix = BigInteger.valueOf(RADIX);
    BigInteger number = BigInteger.ZERO;
    for (int at = from; at < plain.length() && number.bitLength() < MAX_BYTES * Byte.SIZE; at++) {
      number =
          number.multiply(radix).add(BigInteger.valueOf(Character.digit(plain.charAt(at), RADIX)));
      byte[] bytes = number.toByteArray();
      int end = bytes.length - Integer.BYTES;
      if (end > 0
          && bytes[0] == FORMAT
          && ByteBuffer.wrap(bytes).getInt(end) == checksum(bytes, end)) {
        try {
          return new Invite(read(ByteBuffer.wrap(bytes, 1, end - 1)));
        } catch (BufferUnderflowException
            | IllegalArgumentException
            | UnknownHostException nonsense) {
          return null;
        }
      }
    }
    return null;
  }

  /** Returns the line to paste into a chat. */
  @Override
  public String toString() {
    // The first byte keeps the number positive, and its leading zeros.
    ByteBuffer out = ByteBuffer.allocate(MAX_BYTES).put((byte) FORMAT);
    out.putLong(Long.parseUnsignedLong(content.pin().substring(0, 16), 16))
        .putLong(Long.parseUnsignedLong(content.pin().substring(16), 16))
        .putLong(content.room())
        .putLong(content.password());
    InetSocketAddress relay = content.relay();
    int port = relay == null ? 0 : write(out, relay, RELAY, 0);
    for (InetSocketAddress address : content.addresses()) {
      port = write(out, address, 0, port);
    }
    out.putInt(checksum(out.array(), out.position()));
    return PREFIX
        + FORMAT
        + "-"
        + new BigInteger(Arrays.copyOf(out.array(), out.position())).toString(RADIX);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Invite invite && content.equals(invite.content);
  }

  @Override
  public int hashCode() {
    return content.hashCode();
  }

  /** Returns the largest payload, which is smaller if a relay may have to add its header. */
  int maxPayloadBytes() {
    return PacketFormat.MAX_PAYLOAD_BYTES
        - (content.relay() == null ? 0 : TraversalFormat.HEADER_BYTES);
  }

  /** Writes an address, and returns its port. */
  private static int write(ByteBuffer out, InetSocketAddress socket, int role, int portBefore) {
    byte[] address = socket.getAddress().getAddress();
    boolean samePort = socket.getPort() == portBefore;
    out.put(
            (byte)
                (role | (address.length > Integer.BYTES ? IPV6 : 0) | (samePort ? SAME_PORT : 0)))
        .put(address);
    if (!samePort) {
      out.putChar((char) socket.getPort());
    }
    return socket.getPort();
  }

  private static InviteContent read(ByteBuffer in) throws UnknownHostException {
    String pin = String.format("%016x%016x", in.getLong(), in.getLong());
    long room = in.getLong();
    long password = in.getLong();
    InetSocketAddress relay = null;
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (int port = 0; in.hasRemaining(); ) {
      int flags = in.get();
      byte[] address = new byte[(flags & IPV6) == 0 ? 4 : 16];
      in.get(address);
      port = (flags & SAME_PORT) == 0 ? in.getChar() : port;
      InetSocketAddress socket = new InetSocketAddress(InetAddress.getByAddress(address), port);
      if ((flags & RELAY) == 0) {
        addresses.add(socket);
      } else {
        relay = socket;
      }
    }
    return new InviteContent(pin, room, password, relay, addresses);
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32 sum = new CRC32();
    sum.update(bytes, 0, length);
    return (int) sum.getValue();
  }
}
