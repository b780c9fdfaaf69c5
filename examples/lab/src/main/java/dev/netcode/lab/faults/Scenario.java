package dev.netcode.lab.faults;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.netcode.math.Vec3;
import dev.netcode.report.Outcome;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.Locale;

/**
 * What happens to the network while the movement plays, and what must come of it beyond the
 * conditions that every match checks.
 */
enum Scenario {
  CLEAN {
    @Override
    void play(Match<Move> match) {
      finish(match);
      assertThat(match).hasNoCorrections().hasNoResets();
    }
  },

  IMPAIRED {
    @Override
    Route route() {
      return Route.roundTrip(ofMillis(150))
          .withJitter(ofMillis(30))
          .withLoss(0.10)
          .withReordering(0.05);
    }

    @Override
    void play(Match<Move> match) {
      match.run(ofSeconds(3));
      match.clients().forEach(MatchClient::forgetOutcomes);
      for (ServerEntity<Runner> runner : match.world().entities(Runner.class)) {
        runner.set(runner.state().shoved(new Vec3(-6, 4, -6)));
      }
      finish(match);
      assertThat(match).allClientsSatisfy(client -> client.hasOutcomes(Outcome.REPLAY));
    }
  },

  OVERRUN {
    @Override
    void play(Match<Move> match) {
      match.run(ofSeconds(1));
      match.clients().forEach(MatchClient::forgetOutcomes);
      // Released in one burst, the newest snapshot would be fresh and nothing would overrun.
      for (long delayMillis = 1_200; delayMillis >= 0; delayMillis -= 50) {
        Duration latency = route().down().medianDelay().plusMillis(delayMillis);
        Route delayed = route().withDown(link -> link.withLatency(latency));
        match.clients().forEach(client -> client.setRoute(delayed));
        match.run(ofMillis(100));
      }
      assertThat(match)
          .allClientsSatisfy(client -> client.hasOutcomes(Outcome.RESET, Outcome.ADOPT));
      match.run(ofSeconds(1));
      match.clients().forEach(MatchClient::forgetOutcomes);
      finish(match);
      assertThat(match).allClientsSatisfy(client -> client.hasOutcomes(Outcome.KEEP));
    }
  };

  /** 800 ms: room for the impaired link, and less than the overrun's delay. */
  static final int HISTORY_TICKS = 48;

  static final Duration PATIENCE = Duration.ofSeconds(15);

  Route route() {
    return Route.roundTrip(ofMillis(40));
  }

  /** Runs a match whose clients have just begun the movement. */
  abstract void play(Match<Move> match);

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static void finish(Match<Move> match) {
    match.runUntil(
        () -> match.clients().stream().noneMatch(MatchClient::isPlayingScript), PATIENCE);
    assertThat(match).converges();
  }
}
