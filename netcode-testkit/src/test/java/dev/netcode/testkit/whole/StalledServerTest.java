package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualNetwork;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.LocalServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StalledServerTest {
  private final GameClientBuilder<Move> client = GameClient.builder(Range.GAME);

  @Test
  void aNewcomerTimesOutAndAPlayerOutlastsALevelLoad() {
    try (Match<Move> match = Match.start(Range.server(), 1)) {
      GameClient<Move> player = match.join(lag(50)).game();
      match.run(ofSeconds(2));
      assertThat(player.isServerStalled()).isFalse();
      match.stallServer(ofSeconds(60));
      GameClient<Move> newcomer = match.join(lag(50)).game();
      match.run(ofMillis(1100));
      assertThat(player.isServerStalled()).isTrue();
      match.run(ofSeconds(28));
      assertThat(newcomer.state()).isEqualTo(ConnectionState.CONNECTING);
      match.run(ofSeconds(2));
      assertThat(newcomer.disconnect().reason()).isEqualTo(Reason.TIMED_OUT);
      assertThat(newcomer.disconnect().detail()).contains("request to join", "stalled");
      match.run(ofSeconds(30));
      assertThat(player.isServerStalled()).isFalse();
      assertThat(player.state()).isEqualTo(ConnectionState.CONNECTED);
      assertThat(match.world().players()).hasSize(1);
      match.drain();
    }
  }

  @Test
  void aRemotePlayerGivesUpAtTheLimitAndTheHostsOwnNever() {
    try (Host host = new Host(Range.server(), client.stallTimeout(ofSeconds(5)))) {
      for (int frame = 1; frame <= 60; frame++) {
        host.network.advance(ofMillis(100));
        host.local.update(Move.IDLE);
        host.guest.update(Move.IDLE);
        assertThat(host.guest.disconnect() != null).isEqualTo(frame > 50);
      }
      assertThat(host.guest.disconnect().reason()).isEqualTo(Reason.TIMED_OUT);
      assertThat(host.local.isServerStalled()).isTrue();
      host.run(10, frame -> Move.IDLE, frame -> Move.IDLE);
      assertThat(host.local.state()).isEqualTo(ConnectionState.CONNECTED);
      assertThat(host.server.world().players()).hasSize(1);
    }
  }

  @Test
  void neitherAnOutageNorTheClientsOwnPauseCountsAsAStall() {
    try (Match<Move> match = Match.start(Range.server(), 2)) {
      MatchClient<Move> player = match.join(client.stallTimeout(ofSeconds(12)), lag(50));
      match.run(ofSeconds(1));
      player.cut(ofSeconds(20));
      match.run(ofSeconds(22));
      player.stall(ofSeconds(20));
      match.run(ofSeconds(21));
      assertThat(player.game().state()).isEqualTo(ConnectionState.CONNECTED);
    }
  }

  @Test
  void overUdpKeepAlivesDoNotHideTheStall() {
    try (Match<Move> match = Match.builder(Range.server()).overUdp(true).start()) {
      GameClient<Move> player = match.join(client.stallTimeout(ofSeconds(2)), Route.PERFECT).game();
      match.runUntil(() -> player.state() == ConnectionState.CONNECTED, ofSeconds(20));
      match.stallServer(ofSeconds(60));
      GameClient<Move> newcomer =
          match.join(client.joinTimeout(ofSeconds(1)), Route.PERFECT).game();
      match.runUntil(
          () -> player.disconnect() != null && newcomer.disconnect() != null, ofSeconds(20));
      assertThat(player.disconnect().detail()).contains("has sent nothing for 2000 ms");
      assertThat(newcomer.disconnect().detail()).contains("request to join for 1000 ms");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {125, 130, 200, 300, 1000, 3000})
  void aHostWithSlowFramesJoinsItsOwnGameAndMoves(int frameMillis) {
    VirtualNetwork time = new VirtualNetwork(1);
    LocalServer transport = LocalServer.offline(time::nowNanos);
    try (GameServer<Move> server = Range.server().build(transport);
        GameClient<Move> host = client.build(transport.connect())) {
      for (int frame = 0; frame < 60; frame++) {
        server.update();
        host.update(Move.RUN);
        time.advance(ofMillis(frameMillis));
        if (frame >= 5) {
          assertThat(host.state()).isEqualTo(ConnectionState.CONNECTED);
        }
      }
      assertThat(host.controlled(Hero.class)).isNotNull();
      assertThat(server.world().entities(Hero.class).get(0).state().position().x()).isPositive();
    }
  }
}
