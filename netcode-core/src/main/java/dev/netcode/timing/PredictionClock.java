package dev.netcode.timing;

import java.util.Arrays;

/**
 * The client's simulation clock, which runs ahead of the server's by just enough for inputs to
 * arrive in time. It reads local time plus an offset.
 *
 * <p>The server reports when inputs arrive. Each report gives a transit: the server's clock at the
 * arrival, minus the local time of the frame before the one that sent the input. With an offset of
 * at least that, the input would have been in time. A transit does not depend on the offset then in
 * use, so corrections whose effect is not yet reported cannot cause an overshoot.
 *
 * <p>A jump clears the client's prediction history, so the clock avoids one where it can: it runs
 * slowly to give up a lead, and leaps to gain one. Not thread-safe.
 */
public final class PredictionClock {
  private static final double START_MARGIN_SECONDS = 0.075;
  private static final double MAX_FRAME_SECONDS = 0.25;
  // Frames longer than this leave too little room for the ticks of a leap.
  private static final double SLOW_FRAME_SECONDS = 0.2;
  private static final double LEAP_SECONDS = 0.1;
  // If even the fastest inputs are late by more than this, the clock leaps instead of slewing.
  private static final double ALL_LATE_LEAP_SECONDS = 0.02;
  // An excess lead of up to this much is slewed away. With more, the clock brakes: it runs much
  // slower until the excess is gone.
  private static final double SPARE_LEAD_SECONDS = 0.08;
  private static final double BRAKED_SECONDS = 0.005;
  private static final double BRAKING_TIME_CONSTANT_SECONDS = 0.25;
  private static final double MAX_SLOWING = 0.75;
  private static final double MAX_SPEED_UP = 0.5;
  // The share of the history that a precautionary lead may use. The rest is for late snapshots.
  private static final double USABLE_HISTORY_SHARE = 0.75;
  private static final double REFILL_SECONDS = 0.5;
  private static final double SILENCE_SECONDS = 0.5;
  private static final double MAX_SILENCE_STEP_SECONDS = 0.1;
  private static final int REMEMBERED_SECONDS = 16;
  private static final long NONE = Long.MIN_VALUE;

  private final int tickRate;
  private final TransitForecast transits = new TransitForecast();
  private final ServerStallDetector serverStall = new ServerStallDetector();
  private final long[] sentTicks;
  private final double[] frameBeforeSendSeconds;
  private boolean started;
  private long originNanos;
  private long originTick;
  private double frameStartSeconds;
  private double frameSeconds;
  private double offsetSeconds;
  // The offset at which inputs would only just be in time, estimated from a snapshot and the round
  // trip. It is used until the first report.
  private double guessSeconds;
  // The offset at which the clock would read the newest snapshot's tick as that arrived.
  private double snapshotOffsetSeconds;
  private double startMarginSeconds;
  private double extraMarginSeconds;
  private double historySeconds = Double.POSITIVE_INFINITY;
  private double skippedSeconds;
  private boolean hasSent;
  private boolean awaitsReport;
  private boolean mustJump;
  private boolean leaping;
  private boolean braking;
  private double lastOverrunSeconds;
  private double silenceSeconds;
  private double lastSnapshotSeconds;

  public PredictionClock(int tickRate) {
    this.tickRate = tickRate;
    sentTicks = new long[REMEMBERED_SECONDS * tickRate];
    frameBeforeSendSeconds = new double[sentTicks.length];
  }

  /** Sets the clock from a first snapshot, with a cautious lead. Forgets any earlier run. */
  public void start(long snapshotTick, long arrivalNanos, long roundTripNanos, long nowNanos) {
    started = true;
    originNanos = arrivalNanos;
    originTick = snapshotTick;
    frameStartSeconds = seconds(nowNanos);
    frameSeconds = 0;
    lastSnapshotSeconds = 0;
    snapshotOffsetSeconds = 0;
    startMarginSeconds =
        Math.max(START_MARGIN_SECONDS, 1.0 / tickRate + TransitForecast.MIN_MARGIN_SECONDS);
    restartFrom(roundTripNanos / 1e9);
    offsetSeconds = targetSeconds();
    hasSent = false;
    mustJump = false;
    leaping = false;
    braking = false;
    lastOverrunSeconds = Double.NEGATIVE_INFINITY;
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
    int slot = (int) Math.floorMod(tick, (long) sentTicks.length);
    sentTicks[slot] = tick;
    // At worst a tick falls due just after a frame, and waits for the next. Always assume so: when
    // frames and ticks run at the same rate, a slight slew turns no wait into that longest one.
    frameBeforeSendSeconds[slot] = Math.min(seconds(nowNanos), frameStartSeconds) - frameSeconds;
    hasSent = true;
    awaitsReport = true;
  }

  /** Takes the server's report that an input first arrived this early (negative: late). */
  public void arrived(long tick, double earlyTicks, long nowNanos) {
    int slot = (int) Math.floorMod(tick, (long) sentTicks.length);
    if (!started || sentTicks[slot] != tick) {
      return;
    }
    sentTicks[slot] = NONE;
    double arrivalSeconds = ((double) (tick - originTick) - earlyTicks) / tickRate;
    double transit = arrivalSeconds - frameBeforeSendSeconds[slot];
    transits.add(transit, frameBeforeSendSeconds[slot], seconds(nowNanos));
    // After a server stall, jump back: the server has yet to run the ticks predicted meanwhile.
    mustJump |= serverStall.confirms(transit, frameBeforeSendSeconds[slot]);
    awaitsReport = false;
    silenceSeconds = 0;
  }

  /**
   * Takes each newest snapshot. The clock restarts from it if it has fallen behind the server, or
   * is far off and gets no reports.
   */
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
    snapshotOffsetSeconds = (double) (tick - originTick) / tickRate - arrivalSeconds;
    if (offsetSeconds - snapshotOffsetSeconds > historySeconds) {
      lastOverrunSeconds = arrivalSeconds;
    }
    serverStall.snapshot(snapshotOffsetSeconds, floorSeconds(), arrivalSeconds);
    double guess = snapshotOffsetSeconds + roundTripSeconds;
    boolean overtaken = snapshotOffsetSeconds > offsetSeconds;
    boolean outOfSync =
        silenceSeconds > SILENCE_SECONDS + roundTripSeconds
            && Math.abs(guess - offsetSeconds) > SILENCE_SECONDS;
    if (overtaken || outOfSync) {
      restartFrom(guess);
    }
  }

  /**
   * Moves the clock to this frame, and returns whether it jumped, in either direction. If not, it
   * moved forward by at most about 250 ms.
   */
  public boolean advance(long nowNanos) {
    if (!started) {
      return false;
    }
    double elapsedSeconds = Math.max(0, seconds(nowNanos) - frameStartSeconds);
    frameStartSeconds += elapsedSeconds;
    boolean stalled = elapsedSeconds > MAX_FRAME_SECONDS + 1e-6;
    boolean slowFrames = Math.min(frameSeconds, elapsedSeconds) > SLOW_FRAME_SECONDS;
    if (!stalled) {
      frameSeconds = elapsedSeconds;
    }
    if (!hasSent && frameSeconds + TransitForecast.MIN_MARGIN_SECONDS > startMarginSeconds) {
      // Frames this long would make the very first inputs late.
      startMarginSeconds = frameSeconds + 2 * TransitForecast.MIN_MARGIN_SECONDS;
      mustJump = true;
    }
    double errorSeconds = targetSeconds() - offsetSeconds;
    double roomSeconds = Math.max(0, MAX_FRAME_SECONDS - elapsedSeconds);
    leaping |=
        errorSeconds > LEAP_SECONDS
            || (!transits.isEmpty() && transits.level() - offsetSeconds > ALL_LATE_LEAP_SECONDS);
    braking = errorSeconds < (braking ? -BRAKED_SECONDS : -SPARE_LEAD_SECONDS);
    // Braking is meant to keep the history. If the lead has just exceeded the history, that is lost
    // already, so correct at once.
    boolean overrun = braking && frameStartSeconds - lastOverrunSeconds < REFILL_SECONDS;
    boolean atOnce =
        mustJump
            || stalled
            || overrun
            || (leaping && (slowFrames || errorSeconds > historySeconds));
    // Running a few more ticks keeps the history, which a jump would clear.
    boolean jumps = stalled || (atOnce && (errorSeconds < 0 || errorSeconds > roomSeconds));
    skippedSeconds = 0;
    if (jumps) {
      offsetSeconds += errorSeconds;
    } else if ((atOnce || leaping) && errorSeconds > 0) {
      skippedSeconds = Math.min(errorSeconds, roomSeconds);
      offsetSeconds += skippedSeconds;
    } else {
      offsetSeconds += smoothStepSeconds(errorSeconds, elapsedSeconds);
    }
    if (atOnce || leaping) {
      silenceSeconds = 0;
    }
    leaping &= !jumps && errorSeconds > roomSeconds;
    mustJump = false;
    return jumps;
  }

  /** Returns how many ticks of the last advance were a leap forward, beyond smooth running. */
  public double skippedTicks() {
    return skippedSeconds * tickRate;
  }

  /** Returns the clock's reading at the last frame. */
  public double tick() {
    return originTick + (frameStartSeconds + offsetSeconds) * tickRate;
  }

  /**
   * Returns how early an input arrives at best. An input older than that is not worth resending.
   */
  public double marginTicks() {
    double fastest = transits.isEmpty() ? guessSeconds : transits.floor() - frameSeconds;
    return Math.max(0, offsetSeconds - fastest) * tickRate;
  }

  private double floorSeconds() {
    return transits.isEmpty() ? guessSeconds : transits.floor();
  }

  private double targetSeconds() {
    if (transits.isEmpty()) {
      return guessSeconds + startMarginSeconds + extraMarginSeconds;
    }
    double needed = transits.coveredDelay() + extraMarginSeconds;
    // The extra lead for an expected rise must not make the lead exceed the history.
    double affordable = snapshotOffsetSeconds + USABLE_HISTORY_SHARE * historySeconds - needed;
    return needed + Math.max(0, Math.min(transits.expectedRise(), affordable));
  }

  private double smoothStepSeconds(double errorSeconds, double elapsedSeconds) {
    // Speeding up by twice the slope keeps up with a rising delay, and also recovers the time that
    // it took to notice the rise.
    double speedUp = Math.min(Slew.MAX_SPEED_CHANGE + 2 * transits.slope(), MAX_SPEED_UP);
    if (elapsedSeconds * (1 + speedUp) > MAX_FRAME_SECONDS) {
      speedUp = Slew.MAX_SPEED_CHANGE;
    }
    double brake = braking ? -errorSeconds / BRAKING_TIME_CONSTANT_SECONDS : 0;
    double slowing = Math.min(Slew.MAX_SPEED_CHANGE + brake, MAX_SLOWING);
    return Slew.stepSeconds(errorSeconds, elapsedSeconds, errorSeconds > 0 ? speedUp : slowing);
  }

  private void restartFrom(double guess) {
    guessSeconds = guess;
    transits.clear();
    serverStall.clear(snapshotOffsetSeconds);
    Arrays.fill(sentTicks, NONE);
    awaitsReport = false;
    silenceSeconds = 0;
    mustJump = true;
  }

  private double seconds(long nanos) {
    return (nanos - originNanos) / 1e9;
  }
}
