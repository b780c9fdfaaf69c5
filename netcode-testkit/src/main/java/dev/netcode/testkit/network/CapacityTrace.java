package dev.netcode.testkit.network;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A recorded capacity in Mahimahi's format: each line is a millisecond at which 1,500 bytes may
 * cross. Datagrams may share such a slot or span several, and what is not used is wasted. The trace
 * loops at its last time and holds no propagation delay. Immutable.
 */
public final class CapacityTrace {
  static final int SLOT_BYTES = 1_500;

  private final String name;
  private final long[] slotNanos;
  private final long durationNanos;

  /** Takes times that never fall and end after zero. */
  CapacityTrace(String name, long[] slotNanos) {
    this.name = name;
    this.slotNanos = slotNanos;
    durationNanos = slotNanos[slotNanos.length - 1];
  }

  /**
   * Reads a file of at most 32 MiB. Blank lines, a title and lines that start with "# " are
   * skipped.
   *
   * @throws IOException if the file cannot be read or is wrong; it names the file, the line and the
   *     cause
   */
  public static CapacityTrace read(Path path) throws IOException {
    return CapacityReader.read(TraceFile.read(path));
  }

  /** Returns the time after which the trace loops. */
  public Duration duration() {
    return Duration.ofNanos(durationNanos);
  }

  /** Returns the capacity averaged over the whole trace. */
  public long meanBitsPerSecond() {
    return Math.round(8e9 * SLOT_BYTES * slotNanos.length / durationNanos);
  }

  @Override
  public String toString() {
    return "capacity of " + name + " (mean " + meanBitsPerSecond() / 1_000 + " kbit/s)";
  }

  /** Returns the number, counted across loops, of the first slot at or after a time. */
  long firstSlotFrom(long nowNanos) {
    // A loop's last slot coincides with the next loop's start, and belongs to the earlier loop.
    long loop = Math.max(0, nowNanos - 1) / durationNanos;
    return loop * slotNanos.length
        + SortedTimes.countBefore(slotNanos, nowNanos - loop * durationNanos);
  }

  long timeNanosOf(long slot) {
    return slot / slotNanos.length * durationNanos + slotNanos[(int) (slot % slotNanos.length)];
  }
}
