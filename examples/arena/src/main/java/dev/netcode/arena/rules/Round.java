package dev.netcode.arena.rules;

/** The match's clock. After it runs out nobody is hurt, and the result stands for a moment. */
public record Round(long endTick) {
  static final int PLAY_TICKS = 180 * Rules.TICK_RATE;
  static final int PAUSE_TICKS = 5 * Rules.TICK_RATE;

  public boolean isOverAt(long tick) {
    return tick >= endTick;
  }
}
