package dev.netcode.testkit.audit;

import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import java.util.ArrayDeque;

/**
 * What a client's world motors did to a delayed entity is no longer drawn once the server's answer
 * is. The answer is a snapshot of a later tick that came whole and left nothing out.
 */
final class OverlayAudit implements ClientAudit {
  // The server may carry out a press 250 ms late, and a few ticks more behind other presses.
  private static final double LATE_PRESS_SECONDS = 0.3;

  private final AuditedClient client;
  // The ticks of the answers that the view time has yet to reach.
  private final ArrayDeque<Long> answers = new ArrayDeque<>();

  OverlayAudit(AuditedClient client) {
    this.client = client;
  }

  @Override
  public void ticked(TickReport report) {
    Outcome outcome = report.outcome();
    if (outcome == Outcome.RESET || outcome == Outcome.ADOPT) {
      // The clock may have jumped back, so that the next changes are older than these answers.
      answers.clear();
    } else if (outcome != Outcome.NONE
        && client.inspection().holdsWhole(report.serverTick())
        && !client.evidence.wasRationed()) {
      answers.add(report.serverTick());
    }
  }

  @Override
  public void frameEnded(Object input) {
    while (!answers.isEmpty() && (double) answers.element() <= client.game().viewTick()) {
      long answer = answers.remove();
      long oldest = client.inspection().oldestOverlayTick();
      if ((double) oldest
          < (double) answer - Math.ceil(LATE_PRESS_SECONDS * client.model.tickRate())) {
        client.fail(
            "%s still draws what it did to a delayed entity at tick %d, though it draws the answer of tick %d"
                .formatted(client, oldest, answer));
      }
    }
  }
}
