package dev.netcode.testkit.audit;

import dev.netcode.report.Outcome;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which ticks a client's history must hold, and so what it must do with a snapshot. It shares no
 * code with the reconciler that it judges.
 */
final class HistoryModel {
  private final @Nullable Object[] inputs;
  private long newestTick;
  private long heldTicks;
  private boolean refilling;
  private boolean jumped;

  /** Starts as a client does, which fills in the ticks from its first snapshot on if they fit. */
  HistoryModel(int capacity, long serverTick, long lastTick) {
    inputs = new Object[capacity];
    newestTick = lastTick;
    refilling = lastTick < serverTick || lastTick - serverTick >= capacity;
    heldTicks = refilling ? 0 : lastTick - serverTick + 1;
  }

  long newestTick() {
    return newestTick;
  }

  void predicted(long tick) {
    newestTick = tick;
    heldTicks = Math.min(heldTicks + 1, inputs.length);
  }

  void jumped(long lastTick) {
    newestTick = lastTick;
    jumped = true;
    clear();
  }

  void store(long tick, Object input) {
    inputs[Math.floorMod(tick, inputs.length)] = input;
  }

  @Nullable Object inputAt(long tick) {
    return inputs[Math.floorMod(tick, inputs.length)];
  }

  /** Takes a snapshot and returns its outcome. Where that is to keep, a replay is allowed too. */
  Outcome reconcile(long serverTick) {
    boolean ahead = serverTick > newestTick;
    Outcome outcome;
    if (!jumped && !ahead && newestTick - serverTick < heldTicks) {
      outcome = refilling ? Outcome.REPLAY : Outcome.KEEP;
    } else if (refilling && !jumped && !ahead && heldTicks < inputs.length) {
      outcome = Outcome.ADOPT;
    } else {
      outcome = Outcome.RESET;
      clear();
    }
    refilling = outcome == Outcome.RESET || outcome == Outcome.ADOPT;
    jumped = false;
    return outcome;
  }

  @Override
  public String toString() {
    return heldTicks == 0
        ? "an empty history"
        : "a history of ticks %d to %d".formatted(newestTick - heldTicks + 1, newestTick);
  }

  private void clear() {
    heldTicks = 0;
    Arrays.fill(inputs, null);
  }
}
