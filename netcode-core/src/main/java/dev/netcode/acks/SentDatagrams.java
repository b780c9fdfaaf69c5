package dev.netcode.acks;

import static dev.netcode.acks.Acks.WINDOW;

/** Decides the fate of each sent datagram, from acks or by time, and measures round trips. */
final class SentDatagrams {
  // Send times are kept as ints of about a microsecond, whose differences hold for half an hour.
  private static final int TIME_SHIFT = 10;
  private static final int REORDERING_DEPTH = 32;
  private static final long MIN_ALLOWANCE_NANOS = 2_000_000;
  private static final long MAX_ALLOWANCE_NANOS = 120_000_000;
  private static final long FIRST_TIMEOUT_NANOS = 1_000_000_000;
  // Covers the slowest peer's interval between datagrams, with one of them lost.
  private static final long TIMEOUT_MARGIN_NANOS = 250_000_000;
  // Over a longer hold the two clocks may drift apart, so it serves only for want of any other.
  private static final long MAX_TRUSTED_HOLD_NANOS = 500_000_000;

  final RoundTripStats roundTrips = new RoundTripStats();
  final LossRate loss = new LossRate();
  final SentDatagramRing ring = new SentDatagramRing();
  long next;
  long newestAcked = -1;
  long newestMissing = -1;
  long deliveredCount;
  // Only those that the peer reported missing. Silence may be a stall, or loss on the way back.
  long missingCount;

  private final DeliveryListener listener;

  private long oldestUnresolved;
  private long originNanos;
  // Bit n: the datagram n before the newest acknowledged was declared lost as missing.
  private long missingHistory;
  private long reorderAllowanceNanos = MIN_ALLOWANCE_NANOS;

  SentDatagrams(DeliveryListener listener) {
    this.listener = listener;
  }

  long send(long nowNanos) {
    if (next == 0) {
      originNanos = nowNanos;
    }
    if (next - oldestUnresolved == WINDOW) {
      giveUpOldest();
    }
    // One that has timed out still measures the round trip if its ack comes after all.
    ring.add(next, shorten(nowNanos), Math.min(oldestUnresolved, newestAcked - REORDERING_DEPTH));
    return next++;
  }

  void acknowledge(long ack, AckHeader header, long arrivalNanos) {
    if (!ring.holds(ack)) {
      return;
    }
    if (ack > newestAcked) {
      missingHistory = ack - newestAcked < Long.SIZE ? missingHistory << (ack - newestAcked) : 0;
      newestAcked = ack;
      if (header.heldNanos() <= MAX_TRUSTED_HOLD_NANOS || roundTrips.count == 0) {
        roundTrips.add(Math.max(0, ageNanos(ack, arrivalNanos) - header.heldNanos()), arrivalNanos);
      }
    }
    if (missingHistory != 0 && newestAcked - ack < Long.SIZE) {
      noticeReordering(ack, header);
    }
    for (long sequence = oldestUnresolved; sequence <= ack; sequence++) {
      if (ring.isUnresolved(sequence)) {
        judge(sequence, ack, header);
      }
    }
    skipResolved();
  }

  void expire(long nowNanos) {
    long timeoutNanos =
        roundTrips.count == 0
            ? FIRST_TIMEOUT_NANOS
            : 2 * Math.max(roundTrips.smoothedNanos, roundTrips.latestNanos) + TIMEOUT_MARGIN_NANOS;
    while (oldestUnresolved < next && ageNanos(oldestUnresolved, nowNanos) > timeoutNanos) {
      giveUpOldest();
    }
  }

  private void judge(long sequence, long ack, AckHeader header) {
    boolean covered = ack - sequence < header.reach;
    if (covered && (header.history >>> (ack - sequence) & 1) != 0) {
      ring.resolve(sequence);
      deliveredCount++;
      loss.add(1, 0);
      listener.delivered(sequence);
    } else if (overdueNanos(sequence, ack, header) >= reorderAllowanceNanos) {
      ring.resolve(sequence);
      if (covered) {
        countMissing(sequence);
      }
      listener.lost(sequence);
    }
  }

  private void countMissing(long sequence) {
    missingCount++;
    newestMissing = Math.max(newestMissing, sequence);
    loss.add(1, 1);
    if (newestAcked - sequence < Long.SIZE) {
      missingHistory |= 1L << (newestAcked - sequence);
    }
    reorderAllowanceNanos -= (reorderAllowanceNanos - MIN_ALLOWANCE_NANOS) / 64;
  }

  /** Widens the allowance if this ack shows a datagram that was declared lost too soon. */
  private void noticeReordering(long ack, AckHeader header) {
    long late = missingHistory & (header.history << (newestAcked - ack));
    missingHistory &= ~late;
    for (; late != 0; late &= late - 1) {
      long sequence = newestAcked - Long.numberOfTrailingZeros(late);
      missingCount--;
      deliveredCount++;
      loss.refund();
      if (ring.holds(sequence)) {
        long neededNanos = Math.min(MAX_ALLOWANCE_NANOS, overdueNanos(sequence, ack, header));
        reorderAllowanceNanos = Math.max(reorderAllowanceNanos, neededNanos);
      }
    }
  }

  /** Returns how long before the peer wrote its ack an earlier datagram was due there. */
  private long overdueNanos(long sequence, long ack, AckHeader header) {
    return sinceNanos(sequence, ring.time(ack)) + header.heldNanos();
  }

  private void giveUpOldest() {
    long sequence = oldestUnresolved;
    ring.resolve(sequence);
    skipResolved();
    loss.add(1, 1);
    listener.lost(sequence);
  }

  private void skipResolved() {
    while (oldestUnresolved < next && !ring.isUnresolved(oldestUnresolved)) {
      oldestUnresolved++;
    }
  }

  private long ageNanos(long sequence, long nowNanos) {
    return sinceNanos(sequence, shorten(nowNanos));
  }

  private long sinceNanos(long sequence, int time) {
    int elapsed = time - ring.time(sequence);
    return (long) elapsed << TIME_SHIFT;
  }

  // Counting from the first send keeps the rounding the same whatever the clock's origin.
  private int shorten(long nanos) {
    return (int) ((nanos - originNanos) >> TIME_SHIFT);
  }
}
