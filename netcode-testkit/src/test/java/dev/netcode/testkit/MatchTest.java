package dev.netcode.testkit;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.report.Outcome;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Sled.Pull;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchTest {
  private final GameServerBuilder<Pull> server = Sled.server(Sled.GAME);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneScenarioRunsEitherWay(boolean overUdp) {
    try (Match<Pull> match = Match.builder(server).overUdp(overUdp).start()) {
      MatchClient<Pull> cut = match.join(Route.LAN);
      MatchClient<Pull> slowed = match.join(Route.LAN);
      match.runUntil(
          () -> match.clients().stream().allMatch(client -> client.game().tick() > 0),
          ofSeconds(20));
      cut.hold(new Pull(5, false)).cut(ofSeconds(60));
      slowed.setRoute(Route.roundTrip(ofMillis(120)));
      match.runUntil(() -> slowed.game().stats().roundTripMillis() > 80, ofSeconds(20));
      assertThat(cut.game().controlled(Sled.class).authoritative().position().x()).isZero();

      assertThat(match).converges();
      assertThat(cut).hasOutcomes(Outcome.REPLAY);
    }
  }

  @Test
  void bothSidesCanBeReadAtTheSameTick() {
    try (Match<Pull> match = Match.start(server, 1)) {
      MatchClient<Pull> mover = match.join(Sled.ROUTE).hold(new Pull(1, false));
      MatchClient<Pull> onlooker = match.join(Sled.ROUTE);
      match.run(ofSeconds(6));
      EntityId id = mover.game().controlled(Sled.class).id();
      long tick = match.world().tick() / 2 * 2 - 20;
      Sled actual = match.stateAt(tick, id, Sled.class);

      assertThat(mover.stateAt(tick, id, Sled.class)).isEqualTo(actual);
      assertThat(onlooker.stateAt(tick, id, Sled.class).position().distance(actual.position()))
          .isLessThan(0.0051f);
      assertThat(match.stateAt(tick + 1, id, Sled.class)).isNotEqualTo(actual);
      assertThatThrownBy(() -> match.stateAt(1, id, Sled.class)).hasMessageContaining("not kept");
    }
  }

  @Test
  void aFaultFailsTheMatchUnlessItIsExpected() {
    server.onTick(
        world -> {
          throw new IllegalStateException("boom");
        });
    try (Match<Pull> match = Match.start(server, 4)) {
      assertThatThrownBy(() -> match.run(ofSeconds(1)))
          .isInstanceOf(AssertionError.class)
          .hasMessageContainingAll("onTick", "boom", "seed 4, server tick 1");
    }
    try (Match<Pull> match = Match.builder(server).expectFaults().start()) {
      match.run(ofSeconds(1));
      assertThat(match.server().stats().faults()).isPositive();
    }
  }

  @Test
  void anAssertionInAHookIsNeverSwallowed() {
    server.onLeave((player, why) -> assertThat(player.id()).isNegative());
    Match<Pull> match = Match.builder(server).expectFaults().start();
    match.join(
        GameClient.builder(Sled.GAME).onAppear(Sled.class, sled -> assertThat(sled).isNull()),
        Route.LAN);

    assertThatThrownBy(() -> match.run(ofSeconds(1)))
        .hasMessageContaining("On client 0: The onAppear");
    assertThatThrownBy(match::close).hasMessageContaining("On the server: The onLeave");
  }

  @Test
  void failedAssertionsGiveSeedTickAndFieldAndReachObservers() {
    List<String> heard = new ArrayList<>();
    MatchObserver<Pull> observer =
        new MatchObserver<>() {
          @Override
          public void drained(Match<Pull> match) {
            heard.add("drained");
          }

          @Override
          public void failed(Match<Pull> match, AssertionError failure) {
            heard.add("failed");
          }

          @Override
          public void closing(Match<Pull> match) {
            heard.add("closing with " + match.world().players().size());
          }
        };
    try (Match<Pull> match = Match.builder(server).seed(9).observe(observer).start()) {
      MatchClient<Pull> client = match.join(Sled.ROUTE);
      assertThatThrownBy(() -> assertThat(match).hasNoResets())
          .hasMessageContaining("not run a tick");
      match.run(ofSeconds(1));
      Sled.shoveAll(match, 1);
      match.drain();

      assertThatThrownBy(() -> assertThat(match).hasNoCorrections())
          .hasMessageFindingMatch("client 0.*snapshot of tick 62.*position is .*z=1.0.*seed 9");
      assertThatThrownBy(() -> assertThat(client).hasOutcomes(Outcome.RESET))
          .hasMessageContaining("it had [");
      assertThatThrownBy(() -> assertThat(client).hasOnlyOutcomes(Outcome.ADOPT, Outcome.KEEP))
          .hasMessageContaining("it had REPLAY at tick");
      assertThatThrownBy(() -> assertThat(client).lastReplayed(1, 2))
          .hasMessageContaining("it replayed [63, ");
    }
    assertThat(heard)
        .containsExactly(
            "failed", "drained", "failed", "failed", "failed", "failed", "closing with 1");
  }

  @Test
  void anExtraLeadRidesOutAPause() {
    try (Match<Pull> match = Match.start(server, 1)) {
      MatchClient<Pull> plain = match.join(Route.LAN);
      MatchClient<Pull> padded =
          match.join(GameClient.builder(Sled.GAME).extraLead(ofMillis(150)), Route.LAN);
      match
          .clients()
          .forEach(
              client -> client.play((view, seconds) -> new Pull((int) (seconds * 600), false)));
      match.run(ofSeconds(5));
      match.clients().forEach(client -> client.stall(ofMillis(140)));
      match.run(ofSeconds(1));

      assertThat(plain).hasOutcomes(Outcome.REPLAY);
      assertThat(padded).hasNoCorrections().hasNoResets();
    }
  }

  @Test
  void aThousandClientsEachGetTheirFrames() {
    int[] frames = new int[1_000];
    try (Match<Pull> match = Match.start(GameServer.builder(Sled.GAME).maxPlayers(1_000), 1)) {
      for (int index = 0; index < frames.length; index++) {
        int own = index;
        match.join(Route.LAN).play((view, seconds) -> new Pull(frames[own]++, false));
      }
      match.clients().get(7).stall(ofMillis(250));
      match.run(ofMillis(500));

      assertThat(frames[7]).isBetween(15, 16);
      frames[7] = 30;
      assertThat(frames).containsOnly(30);
      assertThat(match).hasNoResets();
    }
  }
}
