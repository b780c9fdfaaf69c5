package dev.netcode.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happened in one tick of a client.
 *
 * @param inputTick the tick whose input was just simulated
 * @param serverTick the newest tick that the server is known to have processed
 * @param outcome what was done with a new snapshot, which is that of {@code serverTick}
 * @param correction the farthest that a predicted entity moved as a result, in world units
 * @param replayed how many stored inputs were simulated again
 * @param firstReplayedTick the tick of the first of them, or -1 if there were none
 * @param misses 1 if the history did not cover the snapshot, else 0
 * @param corrections the entities about which the server disagreed
 * @param historyLoss why the history was cleared, for a reset and for the adopts and the replay
 *     that follow it; otherwise null
 */
public record TickReport(
    long inputTick,
    long serverTick,
    Outcome outcome,
    double correction,
    int replayed,
    long firstReplayedTick,
    int misses,
    List<Correction> corrections,
    @Nullable HistoryLoss historyLoss) {

  /** Returns 1 if the history was cleared in this tick, else 0. */
  public int resets() {
    return outcome == Outcome.RESET ? 1 : 0;
  }
}
