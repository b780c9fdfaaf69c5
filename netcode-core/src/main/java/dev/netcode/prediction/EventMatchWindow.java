package dev.netcode.prediction;

/** How far apart two ticks may be for an event in each to count as the same one. */
final class EventMatchWindow {
  static final int FAR = Integer.MAX_VALUE;
  static final int LAST_RESORT = FAR - 1;

  // A correction shifts things by a few ticks; a late press by up to a quarter of a second.
  private static final double SHIFT_SECONDS = 0.1;
  private static final double LATE_SECONDS = 0.3;

  private final int shiftTicks;
  final int lateTicks;

  EventMatchWindow(int tickRate) {
    shiftTicks = (int) Math.ceil(SHIFT_SECONDS * tickRate);
    lateTicks = (int) Math.ceil(LATE_SECONDS * tickRate);
  }

  /** Ranks a second prediction of the same thing: lower is likelier. */
  int repredicted(long firstTick, long secondTick) {
    long apart = Math.abs(secondTick - firstTick);
    return apart <= shiftTicks ? (int) apart : FAR;
  }

  /** Ranks the server's version of a predicted thing. It is more often late than early. */
  int confirmed(long predictedTick, long serverTick) {
    long late = serverTick - predictedTick;
    if (late < -shiftTicks || late > lateTicks) {
      return FAR;
    }
    return (int) (late >= 0 ? late : lateTicks - late);
  }
}
