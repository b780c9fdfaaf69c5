package dev.netcode.acks;

import dev.netcode.bits.BitWriter;

/** Which of the peer's last 64 datagrams arrived, and which were stored. */
final class ReceivedDatagrams {
  /** No network holds a datagram back for this long. */
  private static final long LONG_SILENCE_NANOS = 120_000_000_000L;

  private final LossRate loss = new LossRate();

  // Bit n of a history stands for the datagram n before the newest. None precedes the first.
  private long newestArrived = -1;
  private long arrivedHistory = -1;
  private long newestStored = -1;
  private long storedHistory = -1;
  private long newestStoredArrivalNanos;
  private long lastArrived = -1;
  private long lastArrivalNanos;

  double lossShare() {
    return loss.share();
  }

  long newestArrived() {
    return newestArrived;
  }

  /**
   * Returns whether a datagram only seems too old, because its low bits have wrapped while nothing
   * was read. A hidden browser tab can stay connected for hours without an update.
   */
  boolean hasLostCount(long sequence, long arrivalNanos) {
    return newestArrived - sequence >= Long.SIZE
        && lastArrived >= 0
        && arrivalNanos - lastArrivalNanos >= LONG_SILENCE_NANOS;
  }

  /** Notes an arrival. Returns false for a duplicate, or one too old to tell. */
  boolean arrive(long sequence, long arrivalNanos) {
    long age = newestArrived - sequence;
    if (age < 0) {
      arrivedHistory = advance(arrivedHistory, -age);
      newestArrived = sequence;
      loss.add(-age, -age - 1);
    } else if (age < Long.SIZE && (arrivedHistory >>> age & 1) == 0) {
      arrivedHistory |= 1L << age;
      loss.retractLoss();
    } else {
      return false;
    }
    lastArrived = sequence;
    lastArrivalNanos = arrivalNanos;
    return true;
  }

  void store(long sequence) {
    if (sequence < 0 || sequence != lastArrived) {
      throw new IllegalArgumentException("datagram " + sequence + " is not the last to arrive");
    }
    if (sequence > newestStored) {
      storedHistory = advance(storedHistory, sequence - newestStored);
      newestStored = sequence;
      newestStoredArrivalNanos = lastArrivalNanos;
    } else {
      storedHistory |= 1L << (newestStored - sequence);
    }
  }

  void writeAck(BitWriter out, long nowNanos) {
    if (newestStored < 0) {
      AckHeader.writeNone(out);
    } else {
      AckHeader.write(out, newestStored, storedHistory, nowNanos - newestStoredArrivalNanos);
    }
  }

  private static long advance(long history, long steps) {
    return steps < Long.SIZE ? history << steps | 1 : 1;
  }
}
