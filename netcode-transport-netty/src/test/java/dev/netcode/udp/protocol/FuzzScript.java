package dev.netcode.udp.protocol;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.noise.CipherState;
import java.util.Arrays;

/** Reads a fuzzer's bytes as a hostile peer's choices. Past the end, every byte is zero. */
final class FuzzScript {
  private final byte[] input;
  private int position;
  private int nextNumber;

  FuzzScript(byte[] input) {
    this.input = input;
  }

  static void check(boolean condition, String rule) {
    if (!condition) {
      throw new AssertionError(rule);
    }
  }

  /** Returns a receiver that checks what the core relies on. */
  static Receiver strictReceiver() {
    return new Receiver() {
      private boolean closed;

      @Override
      public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
        check(!closed, "Nothing follows a close");
        check(length >= 0 && length <= PacketFormat.MAX_PAYLOAD_BYTES, "A payload is bounded");
      }

      @Override
      public void closed(Disconnect why) {
        check(!closed, "A connection closes once");
        check(why.detail().chars().noneMatch(Character::isISOControl), "A detail is plain text");
        closed = true;
      }
    };
  }

  /** The JDK refuses to seal under the nonce it used last, which reused keys would do. */
  static CipherState rearm(CipherState cipher) {
    for (long spare = -2; spare < 0; spare++) { // Two, in case the last use was this method's.
      cipher.seal(spare, new byte[CipherState.TAG_BYTES], 0, new byte[0], 0, 0);
    }
    return cipher;
  }

  boolean hasMore() {
    return position < input.length;
  }

  int nextByte() {
    return hasMore() ? input[position++] & 0xff : 0;
  }

  int nextInt() {
    return PacketFormat.intAt(bytes(Integer.BYTES), 0);
  }

  byte[] bytes(int count) {
    int end = Math.min(input.length, position + count);
    byte[] bytes = Arrays.copyOf(Arrays.copyOfRange(input, position, end), count);
    position = end;
    return bytes;
  }

  /** Returns up to 1,396 bytes, mostly few. */
  byte[] body() {
    int choice = nextByte();
    if (choice >= 224) {
      return Arrays.copyOf(bytes(32), 900 + (choice - 224) * 16);
    }
    return bytes(choice < 128 ? choice % 16 : choice - 108);
  }

  long pauseNanos() {
    long root = nextByte();
    return root * root * 1_000_000;
  }

  /** Returns a handshake packet that gets past the magic, and mostly past the version and size. */
  byte[] handshake(long token) {
    int choice = nextByte();
    byte[] body = (choice & 8) == 0 ? bytes(Long.BYTES) : body();
    byte[] packet =
        PacketFormat.handshake(choice & 7, token, PacketFormat.HANDSHAKE_HEADER_BYTES + body.length)
            .put(body)
            .array();
    packet[3] ^= (byte) (choice >= 240 ? choice & 15 : 0);
    return packet;
  }

  /** Returns an authentic packet of any type, number and content. */
  byte[] sealed(CipherState cipher, int connectionId) {
    int choice = nextByte();
    int number = choice < 224 ? nextNumber++ : nextInt() & (PacketFormat.NUMBER_LIMIT - 1);
    return seal(cipher, connectionId, 8 | (choice & 7), number, body());
  }

  byte[] seal(CipherState cipher, int connectionId, int type, byte[] body) {
    return seal(cipher, connectionId, type, nextNumber++, body);
  }

  private static byte[] seal(CipherState cipher, int id, int type, int number, byte[] body) {
    byte[] packet = new byte[PacketFormat.OVERHEAD_BYTES + body.length];
    PacketFormat.putSealedHeader(packet, type, number, id);
    rearm(cipher).seal(number, packet, PacketFormat.HEADER_BYTES, body, 0, body.length);
    return packet;
  }

  /** Returns the packet again, as it was or with one byte changed. */
  byte[] tampered(byte[] packet) {
    byte[] copy = packet.clone();
    if (copy.length > 0) {
      copy[nextByte() % copy.length] ^= (byte) nextByte();
    }
    return copy;
  }
}
