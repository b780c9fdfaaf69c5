package dev.netcode.lab.faults;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.testkit.InputScript;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import dev.netcode.testkit.report.RunRecorder;
import java.time.Duration;
import java.util.List;

/** Plays scenarios with two clients and one recorded movement. */
final class Experiment {
  /**
   * A busy machine pauses any thread for tens of milliseconds, which is a fault like any other. The
   * clean run is to have none, so over UDP its inputs leave early enough to outlast such a pause.
   */
  static final Duration CLEAN_LEAD = Duration.ofMillis(150);

  private static final int CLIENTS = 2;

  private final InputScript<Move> movement = Course.recordMovement();
  private final long seed;
  private final boolean overUdp;

  Experiment(long seed, boolean overUdp) {
    this.seed = seed;
    this.overUdp = overUdp;
  }

  /** Loads and compiles the code, which on a cold JVM takes long enough to make inputs late. */
  void warmUp() {
    for (Scenario scenario : Scenario.values()) {
      play(scenario, Match.builder(Course.server()).observe(new RunRecorder<>("warm-up")));
    }
    try (Match<Move> match = Match.builder(Course.server()).overUdp(true).start()) {
      start(match, Scenario.CLEAN);
      match.run(Duration.ofSeconds(1));
    }
  }

  Run run(Scenario scenario, List<MatchObserver<Move>> observers) {
    Match.Builder<Move> builder = Match.builder(Course.server()).seed(seed).overUdp(overUdp);
    observers.forEach(builder::observe);
    return play(scenario, builder);
  }

  private Run play(Scenario scenario, Match.Builder<Move> builder) {
    Trace trace = new Trace();
    try (Match<Move> match = builder.observe(trace).start()) {
      start(match, scenario);
      scenario.play(match);
    } catch (AssertionError failure) {
      return new Run(scenario, trace, String.valueOf(failure.getMessage()));
    }
    return new Run(scenario, trace, null);
  }

  private void start(Match<Move> match, Scenario scenario) {
    GameClientBuilder<Move> client =
        GameClient.builder(Course.GAME).historyTicks(Scenario.HISTORY_TICKS);
    if (match.isOverUdp() && scenario == Scenario.CLEAN) {
      client.extraLead(CLEAN_LEAD);
    }
    for (int count = 0; count < CLIENTS; count++) {
      match.join(client, scenario.route());
    }
    match.runUntil(
        () -> match.clients().stream().allMatch(Experiment::hasRunner), Scenario.PATIENCE);
    match.clients().forEach(joined -> joined.play(movement));
  }

  private static boolean hasRunner(MatchClient<Move> client) {
    return client.game().controlled(Runner.class) != null;
  }
}
