package dev.netcode.testkit.host;

import static dev.netcode.testkit.host.GameHostTest.GAME;
import static dev.netcode.testkit.host.GameHostTest.server;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.client.GameClient;
import dev.netcode.server.GameHost;
import dev.netcode.server.GameHostBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchHost;
import dev.netcode.testkit.host.GameHostTest.Move;
import dev.netcode.testkit.host.GameHostTest.Walker;
import dev.netcode.testkit.network.Route;
import dev.netcode.transport.Admission;
import dev.netcode.transport.Disconnect.Reason;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MatchHostTest {
  private static GameHostBuilder onDemand() {
    return GameHost.builder().onDemand(match -> server()).endWhenEmpty(ofMillis(200));
  }

  private static List<Object> play(long seed) {
    try (MatchHost host = MatchHost.start(onDemand(), seed)) {
      Match<Move> red = host.match("red", GAME);
      Match<Move> blue = host.open("blue", server());
      for (Match<Move> match : List.of(red, red, blue)) {
        match
            .join(Route.LTE.withLoss(0.1))
            .play((view, seconds) -> new Move((float) Math.sin(5 * seconds)));
      }
      host.run(ofSeconds(3));
      red.drain();
      blue.drain();
      assertThat(red.clients().get(0).game().entities(Walker.class)).hasSize(2);
      return List.of(
          host.gameHost().stats(), red.clients().get(1).game().controlled(Walker.class).rendered());
    }
  }

  @Test
  void oneSeedGivesOneRun() {
    assertThat(play(1)).isEqualTo(play(1)).isNotEqualTo(play(2));
  }

  @Test
  void aFaultInOneMatchFailsTheRunOfAnother() {
    GameHostBuilder builder =
        GameHost.builder()
            .onDemand(
                match ->
                    server()
                        .onJoin(
                            player -> {
                              throw new IllegalStateException("planned");
                            }));
    try (MatchHost host = MatchHost.start(builder, 3)) {
      Match<Move> sound = host.open("sound", server());
      host.match("faulty", GAME).join(Route.LAN);
      assertThatThrownBy(() -> sound.run(ofSeconds(1)))
          .hasMessageContainingAll("On the server", "match faulty, seed 3");
    }
  }

  @Test
  void aMatchThatCannotStartFailsTheRunUnlessThatIsExpected() {
    GameHostBuilder builder =
        GameHost.builder()
            .onDemand(
                match -> {
                  throw new IllegalStateException("planned");
                });
    try (MatchHost host = MatchHost.start(builder, 3)) {
      host.match("one", GAME).join(Route.LAN);
      assertThatThrownBy(() -> host.run(ofSeconds(1))).hasRootCauseMessage("planned");
      MatchClient<Move> client = host.expectFaults().match("two", GAME).join(Route.LAN);
      host.run(ofSeconds(1));
      assertThat(client.game().disconnect().reason()).isEqualTo(Reason.ERROR);
    }
  }

  @Test
  void aCredentialOpensOnlyItsOwnMatch() {
    Admission admission =
        credential ->
            CompletableFuture.completedFuture(
                new Admission.Accept("ada", new String(credential, StandardCharsets.UTF_8)));
    byte[] forRed = "red".getBytes(StandardCharsets.UTF_8);
    try (MatchHost host = MatchHost.start(onDemand().admission(admission), 1)) {
      Match<Move> red = host.match("red", GAME);
      Match<Move> blue = host.match("blue", GAME);
      red.join(GameClient.builder(GAME), Route.WIFI, forRed);
      MatchClient<Move> stray = blue.join(GameClient.builder(GAME), Route.WIFI, forRed);
      host.run(ofSeconds(1));
      assertThat(red.world().players()).hasSize(1);
      assertThat(blue.isOpened()).isFalse();
      assertThat(stray.game().disconnect().reason()).isEqualTo(Reason.REFUSED);
    }
  }

  @Test
  void oneAddressOpensOnlySoManyMatchesAtATime() {
    try (MatchHost host = MatchHost.start(onDemand().maxMatchesPerAddress(2), 1)) {
      MatchClient<Move> first = joinFrom("home", host, "a");
      assertThat(joinFrom("home", host, "b").game().disconnect()).isNull();
      assertThat(joinFrom("home", host, "c").game().disconnect().detail())
          .isEqualTo("One address may open 2 matches at a time.");
      assertThat(joinFrom("cafe", host, "d").game().disconnect()).isNull();
      assertThat(joinFrom("home", host, "d").game().disconnect()).isNull();

      first.game().close();
      host.run(ofMillis(500));
      assertThat(joinFrom("home", host, "c").game().disconnect()).isNull();
    }
  }

  @Test
  void matchesThatTheAdmissionChoseDoNotCountForAnAddress() {
    Iterator<String> names = List.of("a", "b").iterator();
    Admission admission =
        credential -> CompletableFuture.completedFuture(new Admission.Accept("", names.next()));
    try (MatchHost host =
        MatchHost.start(onDemand().maxMatchesPerAddress(1).admission(admission), 1)) {
      joinFrom("home", host, "a");
      joinFrom("home", host, "b");
      assertThat(host.gameHost().stats().totals().players()).isEqualTo(2);
    }
  }

  private static MatchClient<Move> joinFrom(String place, MatchHost host, String match) {
    MatchClient<Move> client = host.match(match, GAME).join(Route.LAN);
    client.link().setSource(place);
    host.run(ofMillis(300));
    return client;
  }

  @Test
  void aNameGivesANewMatchOnceTheOldOneHasEnded() {
    try (MatchHost host = MatchHost.start(onDemand(), 1)) {
      Match<Move> first = host.match("red", GAME);
      MatchClient<Move> client = first.join(Route.LAN);
      host.run(ofMillis(500));
      assertThat(host.match("RED", GAME)).isSameAs(first);
      client.game().close();
      host.runUntil(() -> host.gameHost().matches().isEmpty(), ofSeconds(1));
      assertThatThrownBy(() -> first.join(Route.LAN)).hasMessageContaining("has ended");

      Match<Move> second = host.match("red", GAME);
      second.join(Route.LAN);
      host.run(ofMillis(500));
      assertThat(second.world().players()).hasSize(1);
    }
  }

  @Test
  void aClientThatJoinsAsItsMatchEndsIsExplained() {
    try (MatchHost host = MatchHost.start(onDemand(), 1)) {
      host.open("red", server()).join(Route.WIFI);
      host.gameHost().find("red").close();
      assertThatThrownBy(() -> host.run(ofSeconds(1))).hasMessageContaining("call match() again");
    }
  }
}
