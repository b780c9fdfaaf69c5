package dev.netcode.acks;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bits.MalformedException;
import java.util.Arrays;

/**
 * One end of a connection's sequence numbers and acknowledgements. It numbers datagrams from zero,
 * declares each delivered or lost, from acks or by timeout, and measures the round trip. It
 * allocates only when more datagrams are in flight than ever before, and is not thread-safe.
 */
public final class Acks {
  /** The most datagrams that are unresolved at once. Older ones are declared lost. */
  public static final int WINDOW = 512;

  /** Stands for a duplicate, or a datagram 64 or more behind the newest. */
  public static final long STALE = -1;

  /** The largest header. */
  public static final int MAX_HEADER_BYTES = 10;

  // In each direction, this spans more datagrams than the fastest sender writes in 60 seconds.
  private static final int SEQUENCE_BITS = 18;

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

  private final DeliveryListener listener;
  private final ReceivedDatagrams received = new ReceivedDatagrams();
  private final AckHeader header = new AckHeader();
  private final LossRate loss = new LossRate();
  // A ring of the recent datagrams. It grows only as far as the link needs, because a busy server
  // pays a cache miss for each page that a connection spans.
  private int[] slots = new int[FIRST_CAPACITY * SLOT_SIZE];
  private int capacity = FIRST_CAPACITY;
  private long oldestInRing;
  private long nextSequence;
  private long newestAcked = -1;
  private long newestMissing = -1;
  private long deliveredCount;
  private long missingCount;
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

  public Acks(DeliveryListener listener) {
    this.listener = listener;
  }

  /**
   * Starts a datagram and returns its sequence. If the window is full, the listener first hears
   * that the datagram {@link #WINDOW} before it is lost.
   */
  public long writeHeader(BitWriter out, long nowNanos) {
    long sequence = send(nowNanos);
    out.write(sequence, SEQUENCE_BITS);
    received.writeAck(out, nowNanos);
    return sequence;
  }

  /**
   * Reads a header and tells the listener what it resolves. Returns the peer's sequence or {@link
   * #STALE}. A stale or malformed header changes nothing.
   */
  public long readHeader(BitReader in, long arrivalNanos) {
    long sequence = Bits.nearest(in.read(SEQUENCE_BITS), SEQUENCE_BITS, received.newestArrived());
    if (received.hasLostCount(sequence, arrivalNanos)) {
      sequence += 1L << SEQUENCE_BITS;
    }
    boolean hasAck = header.read(in);
    long ack = header.ack(nextSequence - 1);
    if (hasAck && ack < 0) {
      throw new MalformedException("an ack names a datagram that was never sent");
    }
    if (!received.arrive(sequence, arrivalNanos)) {
      return STALE;
    }
    if (hasAck) {
      acknowledge(ack, arrivalNanos);
    }
    return sequence;
  }

  /** Marks the datagram last read as decoded and stored. Only these are acknowledged. */
  public void stored(long sequence) {
    received.store(sequence);
  }

  /** Declares lost the datagrams that are unacknowledged after two round trips plus 250 ms. */
  public void expire(long nowNanos) {
    long timeoutNanos =
        roundTripCount == 0
            ? FIRST_TIMEOUT_NANOS
            : 2 * Math.max(smoothedRoundTripNanos, latestRoundTripNanos) + TIMEOUT_MARGIN_NANOS;
    while (oldestUnresolved < nextSequence && ageNanos(oldestUnresolved, nowNanos) > timeoutNanos) {
      giveUpOldest();
    }
  }

  /** Returns whether a round trip has been measured. Until then all three measures are zero. */
  public boolean hasRoundTrip() {
    return roundTripCount > 0;
  }

  /** Returns the smoothed round trip, without the time for which the peer held its acks. */
  public long roundTripNanos() {
    return smoothedRoundTripNanos;
  }

  public long latestRoundTripNanos() {
    return latestRoundTripNanos;
  }

  /** Returns the mean difference between one round trip and the next. */
  public long jitterNanos() {
    return jitterNanos;
  }

  /** Returns the recent share of the peer's datagrams that never arrived, stored or not. */
  public double incomingLoss() {
    return received.lossShare();
  }

  /**
   * Returns the recent share of sent datagrams that the peer did not store, or did not acknowledge.
   */
  public double outgoingLoss() {
    return loss.share();
  }

  long nextSequence() {
    return nextSequence;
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

  long roundTripCount() {
    return roundTripCount;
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

  private long send(long nowNanos) {
    if (nextSequence == 0) {
      originNanos = nowNanos;
    }
    if (nextSequence - oldestUnresolved == WINDOW) {
      giveUpOldest();
    }
    // A datagram that has timed out is kept, since a late ack for it still measures the round trip.
    long oldestNeeded = Math.min(oldestUnresolved, newestAcked - REORDERING_DEPTH);
    if (nextSequence - oldestNeeded >= capacity && capacity < WINDOW) {
      // Each slot is copied to both places that its sequence may map to in the larger ring.
      slots = Arrays.copyOf(slots, 2 * slots.length);
      System.arraycopy(slots, 0, slots, slots.length / 2, slots.length / 2);
      capacity *= 2;
    }
    oldestInRing = Math.max(oldestInRing, nextSequence + 1 - capacity);
    slots[slot(nextSequence) + TIME] = compactTime(nowNanos);
    slots[slot(nextSequence) + UNRESOLVED] = 1;
    return nextSequence++;
  }

  private void acknowledge(long ack, long arrivalNanos) {
    assert ack < nextSequence;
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
      noticeReordering(ack);
    }
    for (long sequence = oldestUnresolved; sequence <= ack; sequence++) {
      if (isUnresolved(sequence)) {
        resolveFromAck(sequence, ack);
      }
    }
    skipResolved();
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

  private void resolveFromAck(long sequence, long ack) {
    boolean covered = ack - sequence < header.reach();
    if (covered && (header.history() >>> (ack - sequence) & 1) != 0) {
      resolve(sequence);
      deliveredCount++;
      loss.add(1, 0);
      listener.delivered(sequence);
    } else if (overdueNanos(sequence, ack) >= reorderAllowanceNanos) {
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
  private void noticeReordering(long ack) {
    long late = missingHistory & (header.history() << (newestAcked - ack));
    missingHistory &= ~late;
    for (; late != 0; late &= late - 1) {
      long sequence = newestAcked - Long.numberOfTrailingZeros(late);
      missingCount--;
      deliveredCount++;
      loss.retractLoss();
      if (sequence >= oldestInRing) {
        long neededNanos = Math.min(MAX_ALLOWANCE_NANOS, overdueNanos(sequence, ack));
        reorderAllowanceNanos = Math.max(reorderAllowanceNanos, neededNanos);
      }
    }
  }

  /** Returns how long before the peer wrote its ack an earlier datagram was due there. */
  private long overdueNanos(long sequence, long ack) {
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
    while (oldestUnresolved < nextSequence && !isUnresolved(oldestUnresolved)) {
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
