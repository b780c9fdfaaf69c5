package dev.netcode.acks;

import static dev.netcode.acks.Acks.WINDOW;

import java.util.Arrays;

/**
 * Tracks the datagrams that were sent. It declares each delivered or lost, from acks or by timeout,
 * and measures the round trip, which is zero until the first sample.
 */
final class SentDatagrams {
  // Send times are kept as ints of about a microsecond, whose differences hold for half an hour.
  private static final int TIME_SHIFT = 10;
  private static final int REORDERING_DEPTH = 32;
  private static final int FIRST_CAPACITY = 64;

  // What a slot holds, in order.
  private static final int TIME = 0;
  private static final int UNRESOLVED = 1;
  private static final int SPENT = 2;
  private static final int SLOT_SIZE = 3;
  private static final long MIN_ALLOWANCE_NANOS = 2_000_000;
  private static final long MAX_ALLOWANCE_NANOS = 120_000_000;
  private static final long FIRST_TIMEOUT_NANOS = 1_000_000_000;
  // This covers the slowest peer's interval between datagrams, with one of them lost.
  private static final long TIMEOUT_MARGIN_NANOS = 250_000_000;
  // The two clocks may drift apart over a longer hold, so such a sample is used only as the first.
  private static final long MAX_TRUSTED_HOLD_NANOS = 500_000_000;

  private final LossRate loss = new LossRate();
  // A ring of the recent datagrams. It grows only as far as the link needs, because a busy server
  // pays a cache miss for each page that a connection spans.
  private int[] slots = new int[FIRST_CAPACITY * SLOT_SIZE];
  private int capacity = FIRST_CAPACITY;
  private long oldestInRing;
  private long next;
  private long newestAcked = -1;
  private long newestMissing = -1;
  private long deliveredCount;
  private long missingCount;

  private final DeliveryListener listener;

  private long oldestUnresolved;
  private long originNanos;
  // Bit n: the datagram n before the newest acknowledged was declared lost as missing.
  private long missingHistory;
  // How overdue a datagram must be before its absence from an ack counts as loss.
  private long reorderAllowanceNanos = MIN_ALLOWANCE_NANOS;

  private long roundTripCount;
  private long latestRoundTripNanos;
  private long smoothedRoundTripNanos;
  private long jitterNanos;
  private long leastRoundTripNanos = Long.MAX_VALUE;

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
    // A datagram that has timed out is kept, since a late ack for it still measures the round trip.
    long oldestNeeded = Math.min(oldestUnresolved, newestAcked - REORDERING_DEPTH);
    if (next - oldestNeeded >= capacity && capacity < WINDOW) {
      // Each slot is copied to both places that its sequence may map to in the larger ring.
      slots = Arrays.copyOf(slots, 2 * slots.length);
      System.arraycopy(slots, 0, slots, slots.length / 2, slots.length / 2);
      capacity *= 2;
    }
    oldestInRing = Math.max(oldestInRing, next + 1 - capacity);
    slots[slot(next) + TIME] = compactTime(nowNanos);
    slots[slot(next) + UNRESOLVED] = 1;
    return next++;
  }

  void acknowledge(long ack, AckHeader header, long arrivalNanos) {
    assert ack < next;
    if (ack < oldestInRing) {
      return;
    }
    if (ack > newestAcked) {
      missingHistory = ack - newestAcked < Long.SIZE ? missingHistory << (ack - newestAcked) : 0;
      newestAcked = ack;
      if (header.heldNanos() <= MAX_TRUSTED_HOLD_NANOS || roundTripCount == 0) {
        addRoundTrip(Math.max(0, ageNanos(ack, arrivalNanos) - header.heldNanos()));
      }
    }
    if (missingHistory != 0 && newestAcked - ack < Long.SIZE) {
      noticeReordering(ack, header);
    }
    for (long sequence = oldestUnresolved; sequence <= ack; sequence++) {
      if (isUnresolved(sequence)) {
        resolveFromAck(sequence, ack, header);
      }
    }
    skipResolved();
  }

  void expire(long nowNanos) {
    long timeoutNanos =
        roundTripCount == 0
            ? FIRST_TIMEOUT_NANOS
            : 2 * Math.max(smoothedRoundTripNanos, latestRoundTripNanos) + TIMEOUT_MARGIN_NANOS;
    while (oldestUnresolved < next && ageNanos(oldestUnresolved, nowNanos) > timeoutNanos) {
      giveUpOldest();
    }
  }

  long next() {
    return next;
  }

  long newestAcked() {
    return newestAcked;
  }

  long newestMissing() {
    return newestMissing;
  }

  long deliveredCount() {
    return deliveredCount;
  }

  /** Returns how many the peer reported missing. Timeouts do not count: they may be a stall. */
  long missingCount() {
    return missingCount;
  }

  double lossShare() {
    return loss.share();
  }

  long roundTripCount() {
    return roundTripCount;
  }

  long latestRoundTripNanos() {
    return latestRoundTripNanos;
  }

  long smoothedRoundTripNanos() {
    return smoothedRoundTripNanos;
  }

  long jitterNanos() {
    return jitterNanos;
  }

  /** Returns the least round trip since the last call. */
  long takeLeastRoundTripNanos() {
    long least = leastRoundTripNanos;
    leastRoundTripNanos = Long.MAX_VALUE;
    return least;
  }

  /** Notes the running total of bytes sent, up to and including a datagram. */
  void setSpentThrough(long sequence, int bytes) {
    slots[slot(sequence) + SPENT] = bytes;
  }

  /** Returns that total for the newest acknowledged datagram, or a fallback if it is unknown. */
  int spentThroughNewestAcked(int fallback) {
    return newestAcked >= oldestInRing ? slots[slot(newestAcked) + SPENT] : fallback;
  }

  private void addRoundTrip(long sampleNanos) {
    if (roundTripCount++ == 0) {
      smoothedRoundTripNanos = sampleNanos;
    } else {
      jitterNanos += (Math.abs(sampleNanos - latestRoundTripNanos) - jitterNanos) / 16;
      smoothedRoundTripNanos += (sampleNanos - smoothedRoundTripNanos) / 8;
    }
    latestRoundTripNanos = sampleNanos;
    leastRoundTripNanos = Math.min(leastRoundTripNanos, sampleNanos);
  }

  private void resolveFromAck(long sequence, long ack, AckHeader header) {
    boolean covered = ack - sequence < header.reach();
    if (covered && (header.history() >>> (ack - sequence) & 1) != 0) {
      resolve(sequence);
      deliveredCount++;
      loss.add(1, 0);
      listener.delivered(sequence);
    } else if (overdueNanos(sequence, ack, header) >= reorderAllowanceNanos) {
      resolve(sequence);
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
    long late = missingHistory & (header.history() << (newestAcked - ack));
    missingHistory &= ~late;
    for (; late != 0; late &= late - 1) {
      long sequence = newestAcked - Long.numberOfTrailingZeros(late);
      missingCount--;
      deliveredCount++;
      loss.retractLoss();
      if (sequence >= oldestInRing) {
        long neededNanos = Math.min(MAX_ALLOWANCE_NANOS, overdueNanos(sequence, ack, header));
        reorderAllowanceNanos = Math.max(reorderAllowanceNanos, neededNanos);
      }
    }
  }

  /** Returns how long before the peer wrote its ack an earlier datagram was due there. */
  private long overdueNanos(long sequence, long ack, AckHeader header) {
    return sinceNanos(sequence, slots[slot(ack) + TIME]) + header.heldNanos();
  }

  private void giveUpOldest() {
    long sequence = oldestUnresolved;
    resolve(sequence);
    skipResolved();
    loss.add(1, 1);
    listener.lost(sequence);
  }

  private void skipResolved() {
    while (oldestUnresolved < next && !isUnresolved(oldestUnresolved)) {
      oldestUnresolved++;
    }
  }

  private long ageNanos(long sequence, long nowNanos) {
    return sinceNanos(sequence, compactTime(nowNanos));
  }

  private long sinceNanos(long sequence, int time) {
    int elapsed = time - slots[slot(sequence) + TIME];
    return (long) elapsed << TIME_SHIFT;
  }

  // Counting from the first send keeps the rounding the same whatever the clock's origin.
  private int compactTime(long nanos) {
    return (int) ((nanos - originNanos) >> TIME_SHIFT);
  }

  private boolean isUnresolved(long sequence) {
    return slots[slot(sequence) + UNRESOLVED] != 0;
  }

  private void resolve(long sequence) {
    assert isUnresolved(sequence);
    slots[slot(sequence) + UNRESOLVED] = 0;
  }

  private int slot(long sequence) {
    return ((int) sequence & (capacity - 1)) * SLOT_SIZE;
  }
}
