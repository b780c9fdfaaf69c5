package dev.netcode.protocol;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.Bits;
import java.nio.ByteBuffer;

/**
 * The two bytes before each reliable message from the server. They give the tick at which it was
 * sent, or say that it is to be delivered at once.
 */
public final class MessageStamp {
  public static final int BYTES = 2;

  /** Stands for no tick. */
  public static final long AT_ONCE = Long.MIN_VALUE;

  private static final int TICK_BITS = 15;

  private MessageStamp() {}

  /** Returns a copy of an encoded message with its stamp. */
  public static byte[] stamped(byte[] message, long tick) {
    int stamp = tick == AT_ONCE ? 0 : 1 << TICK_BITS | (int) tick;
    return ByteBuffer.allocate(BYTES + message.length).putShort((short) stamp).put(message).array();
  }

  /** Returns the tick nearest to another that a stamp can mean, or {@link #AT_ONCE}. */
  static long read(byte[] bytes, int offset, int length, long nearTick) {
    BitReader in = new BitReader().wrap(bytes, offset, length);
    boolean hasTick = in.readFlag();
    long tick = Bits.nearest(in.read(TICK_BITS), TICK_BITS, nearTick);
    return hasTick ? tick : AT_ONCE;
  }
}
