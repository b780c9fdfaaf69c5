package dev.netcode.messaging;

import dev.netcode.bits.BitWriter;

/** The widths and limits that both ends of a message section agree on. */
final class MessageFraming {
  /** How far past its first unacknowledged byte a stream may send. */
  static final int WINDOW_BYTES = 1 << 18;

  /** How far a client may send past the end of the next message that the server is to take. */
  static final int CREDIT_BYTES = 1 << 16;

  /**
   * The low bits of an offset that are sent. They cover one window ahead of the receiver, and three
   * behind it for duplicates that arrive late.
   */
  static final int OFFSET_BITS = 20;

  static final int LENGTH_BITS = 11;
  private static final int KIND_BITS = 3;
  private static final int GAME_KIND = 0b110;
  private static final int CONTROL_KIND = 0b111;
  static final int CHUNK_HEADER_BITS = KIND_BITS + OFFSET_BITS + LENGTH_BITS;
  static final int MAX_CHUNK_BYTES = (1 << LENGTH_BITS) - 1;

  /** A stream's message starts with its length in base 128, low digit first. */
  static final int DIGIT_BITS = 7;

  static final int MORE_DIGITS = 1 << DIGIT_BITS;
  static final int MAX_PREFIX_BYTES = 3;

  /** What a queued message is taken to cost beyond its bytes. */
  static final int QUEUE_OVERHEAD_BYTES = 32;

  private MessageFraming() {}

  static int prefixBytes(int length) {
    return length < MORE_DIGITS ? 1 : length < MORE_DIGITS * MORE_DIGITS ? 2 : MAX_PREFIX_BYTES;
  }

  static byte prefixByte(int length, int index) {
    int rest = length >>> (DIGIT_BITS * index);
    return (byte) (rest < MORE_DIGITS ? rest : rest | MORE_DIGITS);
  }

  static void writeChunkHeader(BitWriter out, ReliableStream stream, long offset, int length) {
    out.write(stream == ReliableStream.CONTROL ? CONTROL_KIND : GAME_KIND, KIND_BITS);
    out.write(offset, OFFSET_BITS);
    out.write(length, LENGTH_BITS);
  }
}
