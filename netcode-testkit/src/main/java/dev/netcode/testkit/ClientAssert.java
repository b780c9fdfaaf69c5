package dev.netcode.testkit;

import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.testkit.audit.OutcomeCounts;
import dev.netcode.transport.ConnectionState;
import java.util.List;
import java.util.stream.LongStream;
import org.assertj.core.api.AbstractAssert;
import org.jspecify.annotations.Nullable;

/** Assertions on what a client did since it joined, or since {@link MatchClient#forgetOutcomes}. */
public final class ClientAssert extends AbstractAssert<ClientAssert, MatchClient<?>> {
  ClientAssert(MatchClient<?> client) {
    super(client, ClientAssert.class);
  }

  /** Verifies that it is connected. */
  public ClientAssert isConnected() {
    ConnectionState state = actual.game().state();
    String why = state == ConnectionState.CLOSED ? ": " + actual.game().disconnect() : "";
    return require(state == ConnectionState.CONNECTED, "be connected", "it is " + state + why);
  }

  /** Verifies that it has played, and that the server never disagreed with its prediction. */
  public ClientAssert hasNoCorrections() {
    return requireNone(actual.audited().outcomes.firstCorrected(), "have no correction");
  }

  /** Verifies that it has played, and never cleared its history. */
  public ClientAssert hasNoResets() {
    return requireNone(
        actual.audited().outcomes.firstByOutcome().get(Outcome.RESET), "have no reset");
  }

  /** Verifies that each of these outcomes ran. */
  public ClientAssert hasOutcomes(Outcome... outcomes) {
    return require(
        actual.audited().outcomes.firstByOutcome().keySet().containsAll(List.of(outcomes)),
        "have the outcomes " + List.of(outcomes),
        "it had " + actual.audited().outcomes.firstByOutcome().keySet());
  }

  /** Verifies that each of these outcomes ran, and no other but {@link Outcome#NONE}. */
  public ClientAssert hasOnlyOutcomes(Outcome... outcomes) {
    List<Outcome> wanted = List.of(outcomes);
    for (TickReport first : actual.audited().outcomes.firstByOutcome().values()) {
      if (first.outcome() != Outcome.NONE && !wanted.contains(first.outcome())) {
        requireNone(first, "have only the outcomes " + wanted);
      }
    }
    return hasOutcomes(outcomes);
  }

  /** Verifies that its last replay ran the motors for exactly these ticks, both included. */
  public ClientAssert lastReplayed(long firstTick, long lastTick) {
    List<Long> ticks = actual.audited().outcomes.lastReplayedTicks();
    return require(
        ticks.equals(LongStream.rangeClosed(firstTick, lastTick).boxed().toList()),
        "have replayed ticks %d to %d".formatted(firstTick, lastTick),
        "it replayed " + ticks);
  }

  private ClientAssert requireNone(@Nullable TickReport report, String expectation) {
    require(
        !actual.audited().outcomes.firstByOutcome().isEmpty(),
        expectation,
        "it has not run a tick");
    return report == null
        ? this
        : require(false, expectation, "it had " + OutcomeCounts.describe(report));
  }

  private ClientAssert require(boolean holds, String expectation, String otherwise) {
    actual.match.failures.throwPending();
    if (!holds) {
      String label = descriptionText().isEmpty() ? "" : "[" + descriptionText() + "] ";
      throw actual.match.failures.raise(
          "%sExpected %s to %s, but %s".formatted(label, actual, expectation, otherwise));
    }
    return this;
  }
}
