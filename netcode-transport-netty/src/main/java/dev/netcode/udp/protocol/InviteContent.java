package dev.netcode.udp.protocol;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an invite says.
 *
 * @param pin the first digits of the host's fingerprint
 * @param room names the host at the relay and in probes
 * @param password shows the host that a guest has the invite. Neither the relay nor a probe carries
 *     it.
 * @param addresses where the host may be reached without the relay
 */
public record InviteContent(
    String pin,
    long room,
    long password,
    @Nullable InetSocketAddress relay,
    List<InetSocketAddress> addresses) {
  /** To pose as the host takes a key whose fingerprint starts with the same 128 bits. */
  public static final int PIN_BYTES = 16;

  public static final int MAX_ADDRESSES = 4;

  public InviteContent {
    addresses = List.copyOf(addresses);
    if (addresses.size() > MAX_ADDRESSES || (addresses.isEmpty() && relay == null)) {
      throw new IllegalArgumentException(
          "An invite needs a relay or 1 to " + MAX_ADDRESSES + " addresses.");
    }
    if ((relay != null && !TraversalFormat.isUnicast(relay))
        || !addresses.stream().allMatch(TraversalFormat::isUnicast)) {
      throw new IllegalArgumentException(
          "An address in an invite must be that of one machine, with a port.");
    }
  }

  /** Returns a new list of every address that a guest may send to. */
  public List<InetSocketAddress> destinations() {
    List<InetSocketAddress> all = new ArrayList<>(addresses);
    if (relay != null) {
      all.add(relay);
    }
    return all;
  }

  /** Returns the credential with which a guest joins: the password, and then their own. */
  public byte[] credential(byte[] own) {
    return ByteBuffer.allocate(Long.BYTES + own.length).putLong(password).put(own).array();
  }

  // The password stays out of logs.
  @Override
  public String toString() {
    return "InviteContent[" + pin + "]";
  }
}
