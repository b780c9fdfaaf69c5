package dev.netcode.messaging;

import dev.netcode.bits.BitWriter;

/** Tells the peer how far it may send the game's stream, until it has heard. */
final class CreditSender {
  // Smaller steps are not worth their bits.
  private static final int STEP_BYTES = MessageFraming.CREDIT_BYTES / 8;

  private long limit = MessageFraming.CREDIT_BYTES;
  private boolean due;
  private long carrierSequence = -1;

  void raise(long newLimit) {
    if (newLimit - limit >= STEP_BYTES) {
      limit = newLimit;
      due = true;
    }
  }

  /** Writes the limit as a chunk of no bytes, if it is news and fits before {@code endBit}. */
  void write(BitWriter out, long sequence, int endBit) {
    if (due && out.bitCount() + MessageFraming.CHUNK_HEADER_BITS <= endBit) {
      due = false;
      carrierSequence = sequence;
      out.write(MessageFraming.GAME_KIND, MessageFraming.KIND_BITS);
      out.write(limit, MessageFraming.OFFSET_BITS);
      out.write(0, MessageFraming.LENGTH_BITS);
    }
  }

  void lost(long sequence) {
    due |= sequence == carrierSequence;
  }
}
