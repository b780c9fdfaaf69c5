package dev.netcode.testkit.network;

/**
 * One endpoint's view of virtual time. Like {@link System#nanoTime()} it has an arbitrary origin,
 * by default one picked by the seed, and may wrap.
 */
public final class VirtualClock {
  private final EventQueue timeline;
  private long anchorNetworkNanos;
  private long anchorReadingNanos;
  private double drift;

  VirtualClock(EventQueue timeline, long readingNanos) {
    this.timeline = timeline;
    set(readingNanos);
  }

  /** Returns the reading. */
  public long nanoTime() {
    return readingAt(timeline.nowNanos());
  }

  /** Makes the clock read this now. Call it before the endpoint is used, or its time jumps. */
  public void set(long readingNanos) {
    anchorNetworkNanos = timeline.nowNanos();
    anchorReadingNanos = readingNanos;
  }

  /**
   * Changes the clock's speed from now on, without a jump.
   *
   * @param drift 0.005 is 0.5% fast, -0.005 is 0.5% slow and 1 is double speed; from -0.9 to 9
   */
  public void setDrift(double drift) {
    Quantities.require(
        drift >= -0.9 && drift <= 9,
        "drift is " + drift + "; give a share from -0.9 to 9, such as 0.005 for 0.5% fast");
    set(nanoTime());
    this.drift = drift;
  }

  /** Returns the network's time at which this clock shows a reading, at its present speed. */
  public long networkNanosAt(long readingNanos) {
    long elapsedNanos = readingNanos - anchorReadingNanos;
    long networkNanos =
        anchorNetworkNanos + elapsedNanos - (long) (elapsedNanos * (drift / (1 + drift)));
    // Rounding must not leave a waiter short of its deadline, where it would spin.
    while (readingAt(networkNanos) - readingNanos < 0) {
      networkNanos++;
    }
    return networkNanos;
  }

  void waitUntil(long deadlineNanos) {
    long readingNanos = nanoTime();
    long waitNanos = Math.min(deadlineNanos - readingNanos, Quantities.LONGEST.toNanos());
    if (waitNanos > 0) {
      timeline.advanceTo(networkNanosAt(readingNanos + waitNanos));
    }
  }

  private long readingAt(long networkNanos) {
    long elapsedNanos = networkNanos - anchorNetworkNanos;
    return anchorReadingNanos + elapsedNanos + (long) (elapsedNanos * drift);
  }
}
