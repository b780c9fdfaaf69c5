package dev.netcode.timing;

import java.util.Arrays;

/**
 * The client's simulation clock, which runs ahead of the server's by just enough for inputs to
 * arrive in time. It reads local time plus an offset.
 *
 * <p>Each report gives a transit: the server's clock when an input arrived, less the local time of
 * the frame before the one that sent it. An offset of at least that would have been in time. A
 * transit does not depend on the offset then in use, so corrections in flight cannot cause an
 * overshoot. Not thread-safe.
 */
public final class PredictionClock {
  private static final double LATE_PRICE_SECONDS = 2;
  private static final double HEADROOM_SECONDS = 0.0015;
  // Schedulers add a few milliseconds now and then, even where the link shows no spread.
  private static final double MIN_MARGIN_SECONDS = 0.008;
  private static final double START_MARGIN_SECONDS = 0.075;
  private static final double MAX_FRAME_SECONDS = 0.25;
  private static final double JUMP_SECONDS = 0.1;
  // While even the fastest inputs are late, slewing by more than this would take too long.
  private static final double ALL_LATE_JUMP_SECONDS = 0.02;
  private static final double SILENCE_SECONDS = 0.5;
  private static final double MAX_SILENCE_STEP_SECONDS = 0.1;
  private static final int REMEMBERED_SECONDS = 16;
  private static final long NONE = Long.MIN_VALUE;

  private final int tickRate;
  private final DelayEstimator transits = new DelayEstimator(LATE_PRICE_SECONDS);
  private final long[] sentTicks;
  private final double[] sentAfterSeconds;
  private boolean started;
  private long originNanos;
  private long originTick;
  private double frameStartSeconds;
  private double frameSeconds;
  private double offsetSeconds;
  // The offset at which inputs would only just be in time, going by a snapshot and the round trip.
  private double guessSeconds;
  private double startMarginSeconds;
  private double extraMarginSeconds;
  private double historySeconds = Double.POSITIVE_INFINITY;
  private double skippedSeconds;
  private boolean hasSent;
  private boolean awaitsReport;
  private boolean mustJump;
  private double silenceSeconds;
  private double lastSnapshotSeconds;

  public PredictionClock(int tickRate) {
    this.tickRate = tickRate;
    sentTicks = new long[REMEMBERED_SECONDS * tickRate];
    sentAfterSeconds = new double[sentTicks.length];
  }

  /** Sets the clock from a first snapshot, with a cautious lead. Forgets any earlier run. */
  public void start(long snapshotTick, long arrivalNanos, long roundTripNanos, long nowNanos) {
    started = true;
    originNanos = arrivalNanos;
    originTick = snapshotTick;
    frameStartSeconds = seconds(nowNanos);
    frameSeconds = 0;
    lastSnapshotSeconds = 0;
    startMarginSeconds = Math.max(START_MARGIN_SECONDS, 1.0 / tickRate + MIN_MARGIN_SECONDS);
    restartFrom(roundTripNanos / 1e9);
    offsetSeconds = targetSeconds();
    hasSent = false;
    mustJump = false;
  }

  /** Has inputs arrive this much earlier than the link calls for. */
  public void setExtraMargin(long nanos) {
    extraMarginSeconds = nanos / 1e9;
  }

  /** Sets how many ticks the client can replay, which bounds the lead that is worth keeping. */
  public void setHistoryTicks(int ticks) {
    historySeconds = (double) ticks / tickRate;
  }

  public boolean isStarted() {
    return started;
  }

  /** Notes that the input for a tick first left now, in the frame last advanced to. */
  public void sent(long tick, long nowNanos) {
    int slot = Math.floorMod(tick, sentTicks.length);
    sentTicks[slot] = tick;
    // At worst a tick falls due just after a frame. Always assuming so keeps the lead safe when
    // frames and ticks run in step, where a slight slew turns no wait into a whole frame's.
    sentAfterSeconds[slot] = Math.min(seconds(nowNanos), frameStartSeconds) - frameSeconds;
    hasSent = true;
    awaitsReport = true;
  }

  /** Takes the server's report that an input first arrived this early (negative: late). */
  public void arrived(long tick, double earlyTicks, long nowNanos) {
    int slot = Math.floorMod(tick, sentTicks.length);
    if (!started || sentTicks[slot] != tick) {
      return;
    }
    sentTicks[slot] = NONE;
    double arrivalSeconds = ((double) (tick - originTick) - earlyTicks) / tickRate;
    transits.add(arrivalSeconds - sentAfterSeconds[slot], seconds(nowNanos));
    awaitsReport = false;
    silenceSeconds = 0;
  }

  /** Takes each newest snapshot, from which the clock starts again if reports cannot steer it. */
  public void snapshot(long tick, long arrivalNanos, long roundTripNanos) {
    if (!started) {
      return;
    }
    double arrivalSeconds = seconds(arrivalNanos);
    if (awaitsReport) {
      silenceSeconds += Math.min(arrivalSeconds - lastSnapshotSeconds, MAX_SILENCE_STEP_SECONDS);
    }
    lastSnapshotSeconds = arrivalSeconds;
    double roundTripSeconds = roundTripNanos / 1e9;
    double snapshotOffset = (double) (tick - originTick) / tickRate - arrivalSeconds;
    double guess = snapshotOffset + roundTripSeconds;
    boolean overtaken = snapshotOffset > offsetSeconds;
    boolean lost =
        silenceSeconds > SILENCE_SECONDS + roundTripSeconds
            && Math.abs(guess - offsetSeconds) > SILENCE_SECONDS;
    if (overtaken || lost) {
      restartFrom(guess);
    }
  }

  /**
   * Moves the clock to this frame, and returns whether it jumped, either way. Otherwise it moved
   * forward, by no more than a frame of 250 ms is worth.
   */
  public boolean advance(long nowNanos) {
    if (!started) {
      return false;
    }
    double elapsedSeconds = Math.max(0, seconds(nowNanos) - frameStartSeconds);
    frameStartSeconds += elapsedSeconds;
    boolean stalled = elapsedSeconds > MAX_FRAME_SECONDS + 1e-6;
    if (!stalled) {
      frameSeconds = elapsedSeconds;
    }
    if (!hasSent && frameSeconds + MIN_MARGIN_SECONDS > startMarginSeconds) {
      // Frames this long would make the very first inputs late.
      startMarginSeconds = frameSeconds + 2 * MIN_MARGIN_SECONDS;
      mustJump = true;
    }
    double errorSeconds = targetSeconds() - offsetSeconds;
    boolean allLate =
        !transits.isEmpty() && transits.floor() - offsetSeconds > ALL_LATE_JUMP_SECONDS;
    boolean jumps =
        mustJump
            || stalled
            || allLate
            || Math.abs(errorSeconds) > Math.min(JUMP_SECONDS, historySeconds);
    offsetSeconds += jumps ? errorSeconds : Slew.stepSeconds(errorSeconds, elapsedSeconds);
    mustJump = false;
    if (jumps) {
      silenceSeconds = 0;
    }
    // Running a few more ticks keeps the history, which a jump would clear.
    boolean canRun = errorSeconds >= 0 && elapsedSeconds + errorSeconds <= MAX_FRAME_SECONDS;
    skippedSeconds = jumps && canRun && !stalled ? errorSeconds : 0;
    return stalled || (jumps && !canRun);
  }

  /** Returns how many ticks of the last advance were a leap forward, beyond smooth running. */
  public double skippedTicks() {
    return skippedSeconds * tickRate;
  }

  /** Returns the clock's reading at the last frame. */
  public double tick() {
    return originTick + (frameStartSeconds + offsetSeconds) * tickRate;
  }

  /** Returns how early an input arrives at best. One that is older by more cannot be in time. */
  public double marginTicks() {
    double fastest = transits.isEmpty() ? guessSeconds : transits.floor() - frameSeconds;
    return Math.max(0, offsetSeconds - fastest) * tickRate;
  }

  private double targetSeconds() {
    double needed =
        transits.isEmpty()
            ? guessSeconds + startMarginSeconds
            : Math.max(transits.cover() + HEADROOM_SECONDS, transits.median() + MIN_MARGIN_SECONDS);
    return needed + extraMarginSeconds;
  }

  private void restartFrom(double guess) {
    guessSeconds = guess;
    transits.clear();
    Arrays.fill(sentTicks, NONE);
    awaitsReport = false;
    silenceSeconds = 0;
    mustJump = true;
  }

  private double seconds(long nanos) {
    return (nanos - originNanos) / 1e9;
  }
}
