package dev.netcode.lab.faults;

import dev.netcode.report.Correction.Cause;
import org.jspecify.annotations.Nullable;

/**
 * One scenario, played.
 *
 * @param failure the condition that did not hold, or null if all did
 */
record Run(Scenario scenario, Trace trace, @Nullable String failure) {
  /**
   * Says whether a clean run failed only by what a pause of the machine causes, and such a pause
   * was measured. Pauses of several threads add up, so half the lead in one of them is enough.
   */
  boolean wasSpoiledByPause() {
    return failure != null
        && scenario == Scenario.CLEAN
        && trace.converged
        && trace.longestFrame().compareTo(Experiment.CLEAN_LEAD.dividedBy(2)) >= 0
        && trace.clients.stream()
            .flatMap(client -> client.corrections().stream())
            .allMatch(
                each -> each.cause() == Cause.LATE_INPUT || each.cause() == Cause.LOST_HISTORY);
  }
}
