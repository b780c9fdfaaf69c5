package dev.netcode.testkit.audit;

import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.PredictionProbe;
import dev.netcode.client.EntityView;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks the ticks that one client simulates, and whether it keeps, replays, adopts or resets,
 * against a model.
 */
final class ReconcileAudit implements ClientAudit, PredictionProbe {
  private final AuditedClient client;
  private @Nullable HistoryModel model;
  private Outcome expected = Outcome.NONE;
  private boolean reconciling;
  private boolean simulatedSince;
  private long serverTick;
  private int replayed;

  ReconcileAudit(AuditedClient client) {
    this.client = client;
  }

  @Override
  public void starting(long firstServerTick, long lastTick) {
    model = new HistoryModel(client.inspection().historyTicks(), firstServerTick, lastTick);
    serverTick = firstServerTick;
    expected = Outcome.NONE;
    replayed = 0;
  }

  @Override
  public void jumping(long lastTick) {
    model().jumped(lastTick);
  }

  @Override
  public void predicting(long tick) {
    model().predicted(tick);
  }

  @Override
  public void reconciling(long tick) {
    if (tick <= serverTick) {
      fail("reconciled tick %d after tick %d", tick, serverTick);
    }
    serverTick = tick;
    expected = model().reconcile(tick);
    reconciling = true;
    simulatedSince = false;
  }

  @Override
  public void simulating(long tick, Object input) {
    if (!reconciling) {
      model().store(tick, input);
      simulatedSince = true;
      return;
    }
    long dueTick = serverTick + ++replayed;
    if (tick <= serverTick) {
      fail(
          "replayed the input of tick %d, at or before the authoritative tick %d",
          tick, serverTick);
    } else if (lacksHistory()) {
      fail("replayed tick %d, though its history did not cover tick %d", tick, serverTick);
    } else if (tick != dueTick) {
      fail("replayed tick %d in place of tick %d", tick, dueTick);
    } else if (!input.equals(model().inputAt(tick))) {
      fail("replayed tick %d with %s, not the stored %s", tick, input, model().inputAt(tick));
    }
  }

  @Override
  public void reconciled() {
    reconciling = false;
  }

  /** Compares what the client says of a tick with what it had to do, and was seen to do. */
  @Override
  public void ticked(TickReport report) {
    Outcome outcome = report.outcome();
    long dueReplays = outcome == Outcome.REPLAY ? model().newestTick() - serverTick : 0;
    if (outcome != expected && !(expected == Outcome.KEEP && outcome == Outcome.REPLAY)) {
      fail(
          "had to %s at the snapshot of tick %d, which its history %s, but chose to %s",
          expected == Outcome.KEEP ? "keep or replay" : verb(expected),
          serverTick,
          lacksHistory() ? "did not cover" : "covered",
          verb(outcome));
    } else if (replayed != dueReplays || replayed != report.replayed()) {
      fail(
          "replayed %d inputs after tick %d and reported %d, where %d were due",
          replayed, serverTick, report.replayed(), dueReplays);
    } else if (lacksHistory() && !simulatedSince) {
      client.model.kinds().forEach(this::requireServersState);
    }
    if (outcome == Outcome.REPLAY) {
      client.outcomes.replayed(serverTick + 1, replayed);
    }
    expected = Outcome.NONE;
    replayed = 0;
  }

  private <S> void requireServersState(EntityType<S> kind) {
    for (EntityView<S> view : client.game().allControlled(kind.type())) {
      if (!view.simulated().equals(view.authoritative())) {
        fail(
            "did not take the server's state at the %s of tick %d: %s",
            verb(expected),
            serverTick,
            StateComparison.describe(kind, view.simulated(), view.authoritative()));
      }
    }
  }

  private boolean lacksHistory() {
    return expected == Outcome.RESET || expected == Outcome.ADOPT;
  }

  private HistoryModel model() {
    return Objects.requireNonNull(model);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  private void fail(String format, @Nullable Object... values) {
    client.fail(
        "At tick %d, %s %s".formatted(model().newestTick(), client, format.formatted(values)));
  }

  private static String verb(Outcome outcome) {
    return outcome == Outcome.NONE ? "do nothing" : outcome.name().toLowerCase(Locale.ROOT);
  }
}
