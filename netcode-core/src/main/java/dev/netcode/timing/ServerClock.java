package dev.netcode.timing;

/** Says when the server's ticks fall due. Not thread-safe. */
public final class ServerClock {
  private static final long SECOND_NANOS = 1_000_000_000;
  private static final double MAX_CATCH_UP_SECONDS = 0.25;

  private final int tickRate;
  private final int maxDueTicks;
  private final long originNanos;
  private long originTick;
  private long droppedTicks;

  /** Starts a clock on which {@code firstTick} is due now. */
  public ServerClock(int tickRate, long firstTick, long nowNanos) {
    this.tickRate = tickRate;
    maxDueTicks = (int) Math.ceil(MAX_CATCH_UP_SECONDS * tickRate) + 1;
    originNanos = nowNanos;
    originTick = firstTick;
  }

  /**
   * Returns how many ticks to run after {@code lastTick}. A stall of up to 250 ms is caught up. The
   * time lost in a longer one is dropped, so that tick numbers stay continuous.
   */
  public int dueTicks(long nowNanos, long lastTick) {
    // Whole numbers, so that a tick is due at exactly nanosAt(tick) however long the server runs.
    long elapsedNanos = nowNanos - originNanos;
    long elapsedTicks =
        Math.floorDiv(elapsedNanos, SECOND_NANOS) * tickRate
            + Math.floorMod(elapsedNanos, SECOND_NANOS) * tickRate / SECOND_NANOS;
    long due = originTick + elapsedTicks - lastTick;
    if (due <= maxDueTicks) {
      return (int) Math.max(0, due);
    }
    originTick -= due - 1;
    droppedTicks += due - 1;
    return 1;
  }

  /** Returns the clock's reading at a time, with all time dropped so far taken off. */
  public double ticksAt(long nanos) {
    return originTick + (double) (nanos - originNanos) * tickRate / SECOND_NANOS;
  }

  /** Returns the first nanosecond at which a tick is due. */
  public long nanosAt(long tick) {
    long ticks = tick - originTick;
    return originNanos
        + Math.floorDiv(ticks, tickRate) * SECOND_NANOS
        + (Math.floorMod(ticks, (long) tickRate) * SECOND_NANOS + tickRate - 1) / tickRate;
  }

  public long droppedTicks() {
    return droppedTicks;
  }
}
