package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Parcel;
import dev.netcode.transport.Admission;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect.Reason;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RejoinTest {
  private final List<String> calls = new ArrayList<>();
  private final GameServerBuilder<Move> server =
      Range.server()
          .maxPlayers(1)
          .admission(name -> completedFuture(new Admission.Accept(new String(name, UTF_8))))
          .onJoin(player -> calls.add("join " + player.id()))
          .onJoin(player -> player.send(Parcel.of(1, 5000)))
          .onLeave((player, why) -> calls.add("leave " + player.id() + " " + why.reason()));

  @Test
  void byDefaultItIsALeaveAndAJoinEvenOnAFullServerThatDrains() {
    try (Match<Move> match = Match.start(server, 1)) {
      crash(match, join(match, "ann"));
      match.server().drain();
      match.run(ofSeconds(5));
      GameClient<Move> again = join(match, "ann").game();
      assertThat(calls).containsExactly("join 1", "map", "leave 1 REPLACED", "join 2", "map");
      assertThat(again.controlled(Hero.class).simulated().position().x()).isZero();
      assertThat(match.world().entities(Hero.class)).hasSize(1);
      assertThat(join(match, "bob").game().disconnect().reason()).isEqualTo(Reason.SERVER_CLOSED);
      match.drain();
    }
  }

  @Test
  void aHookKeepsThePlayerAndTheirEntitiesPastTheTimeout() {
    try (Match<Move> match = Match.start(keeping(), 2)) {
      crash(match, join(match, "ann"));
      match.run(ofSeconds(45));
      Player held = Range.player(match, 0);
      assertThat(held.state()).isEqualTo(ConnectionState.RECONNECTING);
      assertThat(held.trySend(Parcel.of(1, 1))).isFalse();
      held.send(Parcel.of(1, 1));
      assertThat(join(match, "bob").game().disconnect().reason()).isEqualTo(Reason.FULL);
      GameClient<Move> again = join(match, "ann").game();
      match.run(ofSeconds(10));
      assertThat(calls).containsExactly("join 1", "map", "rejoin 1", "map");
      assertThat(held.state()).isEqualTo(ConnectionState.CONNECTED);
      assertThat(again.controlled(Hero.class).simulated().position().x()).isGreaterThan(5);
      match.drain();
    }
  }

  @Test
  void aKeptPlayerLeavesWhenTheWaitIsOverAndOneWhoQuitsLeavesAtOnce() {
    try (Match<Move> match = Match.start(keeping(), 3)) {
      crash(match, join(match, "ann"));
      match.run(ofSeconds(49));
      assertThat(match.world().players()).hasSize(1);
      match.run(ofSeconds(2));
      assertThat(match.world().entities(Hero.class)).isEmpty();
      join(match, "ann").game().close();
      match.run(ofMillis(100));
      assertThat(calls)
          .containsExactly("join 1", "map", "leave 1 TIMED_OUT", "join 2", "map", "leave 2 LEFT");
    }
  }

  @Test
  void overUdpTheOlderConnectionIsReplacedAndTheNewerJoins() {
    try (Match<Move> match = Match.builder(server).overUdp(true).start()) {
      var client = GameClient.builder(Range.GAME).onMessage(Parcel.class, map -> calls.add("map"));
      GameClient<Move> first = match.join(client, lag(10), "ann".getBytes(UTF_8)).game();
      match.runUntil(() -> calls.size() == 2, ofSeconds(20));
      match.join(client, lag(10), "ann".getBytes(UTF_8));
      match.runUntil(() -> calls.size() == 5 && first.disconnect() != null, ofSeconds(20));
      assertThat(calls).containsExactly("join 1", "map", "leave 1 REPLACED", "join 2", "map");
      assertThat(first.disconnect().reason()).isEqualTo(Reason.REPLACED);
    }
  }

  private GameServerBuilder<Move> keeping() {
    return server.onRejoin(
        ofSeconds(20),
        player -> {
          calls.add("rejoin " + player.id());
          player.send(Parcel.of(1, 5000));
        });
  }

  private MatchClient<Move> join(Match<Move> match, String name) {
    var client = GameClient.builder(Range.GAME).onMessage(Parcel.class, map -> calls.add("map"));
    MatchClient<Move> joined = match.join(client, lag(50), name.getBytes(UTF_8));
    match.run(ofSeconds(1));
    return joined;
  }

  private static void crash(Match<Move> match, MatchClient<Move> client) {
    client.hold(Move.RUN);
    match.run(ofSeconds(1));
    client.link().vanish();
  }
}
