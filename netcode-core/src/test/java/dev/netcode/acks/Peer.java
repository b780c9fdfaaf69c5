package dev.netcode.acks;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import java.util.BitSet;

/** An end that sends bare headers, and fails as soon as a datagram is resolved twice. */
final class Peer implements DeliveryListener {
  final Acks acks = new Acks(this);
  final BitSet delivered = new BitSet();
  final BitSet lost = new BitSet();
  final BitSet stored = new BitSet();
  long originNanos;
  int sentCount;
  private final BitWriter out = new BitWriter();

  byte[] write(long nowNanos) {
    out.clear();
    check(acks.writeHeader(out, originNanos + nowNanos) == sentCount++, "sequences count up");
    check(out.byteCount() <= 10, "a header takes at most 10 bytes");
    return out.toByteArray();
  }

  long read(byte[] bytes, long arrivalNanos) {
    return acks.readHeader(new BitReader().wrap(bytes), originNanos + arrivalNanos);
  }

  void store(byte[] bytes, long arrivalNanos) {
    long sequence = read(bytes, arrivalNanos);
    if (sequence != Acks.STALE) {
      check(!stored.get((int) sequence), "a datagram is taken once");
      stored.set((int) sequence);
      acks.stored(sequence);
    }
  }

  int unresolvedCount() {
    return sentCount - delivered.cardinality() - lost.cardinality();
  }

  @Override
  public void delivered(long sequence) {
    resolve(delivered, (int) sequence);
  }

  @Override
  public void lost(long sequence) {
    resolve(lost, (int) sequence);
  }

  private void resolve(BitSet outcome, int sequence) {
    check(!delivered.get(sequence) && !lost.get(sequence), "a datagram is resolved once");
    outcome.set(sequence);
  }

  private static void check(boolean holds, String rule) {
    if (!holds) {
      throw new AssertionError("broken: " + rule);
    }
  }
}
