package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.transport.Admission;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JoiningTest {
  record Crate(@Position @Quantized(step = 0.05) Vec3 position, boolean open) {}

  private final List<String> calls = new ArrayList<>();

  static Stream<Arguments> differentGames() {
    return Stream.of(
        Arguments.of(
            Game.builder("other", Move.class).entity(Range.Crate.class),
            "name crates",
            "name other"),
        Arguments.of(
            crates().entity(Range.Crate.class).tickRate(30), "tick rate 60", "tick rate 30"),
        Arguments.of(crates().entity(Crate.class), "0.01", "0.05"),
        Arguments.of(
            crates().entity(Range.Crate.class).message(Range.Parcel.class),
            "nothing more",
            "message Parcel"),
        Arguments.of(crates().entity(Range.Score.class), "entity Crate", "entity Score"));
  }

  @ParameterizedTest
  @MethodSource("differentGames")
  void aDifferentGameIsRefusedBeforeAnyHookAndTheDifferenceIsNamed(
      Game.Builder<Move> other, String servers, String clients) {
    try (Match<Move> match =
        Match.start(
            logging(GameServer.builder(crates().entity(Range.Crate.class).build()))
                .admission(this::byName),
            1)) {
      GameClient<Move> client = match.join(GameClient.builder(other.build()), lag(50)).game();
      match.run(ofMillis(300));
      assertThat(client.disconnect().reason()).isEqualTo(Reason.MISMATCH);
      assertThat(client.disconnect().detail())
          .containsSubsequence("The server has", servers, "The client has", clients);
      assertThat(calls).isEmpty();
    }
  }

  @Test
  void aClientLearnsAtOnceThatTheServerIsFullOrKickedItOrClosed() {
    try (Match<Move> match = Match.start(Range.server().maxPlayers(2), 2)) {
      List<GameClient<Move>> clients = new ArrayList<>();
      for (int count = 0; count < 3; count++) {
        clients.add(match.join(lag(50)).game());
        assertThat(clients.get(count).state()).isEqualTo(ConnectionState.CONNECTING);
        match.run(ofMillis(300));
      }
      assertThat(clients)
          .extracting(GameClient::state)
          .containsExactly(
              ConnectionState.CONNECTED, ConnectionState.CONNECTED, ConnectionState.CLOSED);
      assertThat(clients.get(2).disconnect().reason()).isEqualTo(Reason.FULL);

      Range.player(match, 0).kick("Be\nnice.");
      match.run(ofMillis(70));
      assertThat(clients.get(0).disconnect()).isEqualTo(new Disconnect(Reason.KICKED, "Be nice."));

      match.server().close();
      match.run(ofMillis(70));
      assertThat(clients.get(1).disconnect().reason()).isEqualTo(Reason.SERVER_CLOSED);
    }
  }

  @Test
  void anAdmissionMayAnswerLaterRefuseOrNeverAnswerWhileTicksGoOn() {
    List<CompletableFuture<Admission.Verdict>> asked = new ArrayList<>();
    Admission slow =
        credential -> {
          asked.add(new CompletableFuture<>());
          return asked.get(asked.size() - 1);
        };
    try (Match<Move> match = Match.start(logging(Range.server()).admission(slow), 3)) {
      for (int count = 0; count < 3; count++) {
        match.join(lag(50));
        match.run(ofSeconds(1));
      }
      assertThat(match.world().tick()).isGreaterThanOrEqualTo(179);
      asked.get(0).complete(new Admission.Accept("ann"));
      asked.get(1).complete(new Admission.Refuse("Banned."));
      match.run(ofSeconds(10));

      assertThat(calls).containsExactly("join ann", "ready ann");
      assertThat(match.clients().get(0).game().playerId()).isEqualTo(Range.player(match, 0).id());
      assertThat(match.clients().get(1).game().disconnect())
          .isEqualTo(new Disconnect(Reason.REFUSED, "Banned."));
      assertThat(match.clients().get(2).game().disconnect().reason()).isEqualTo(Reason.TIMED_OUT);
    }
  }

  @Test
  void aClientThatDiesSilentlyAndRejoinsIsKeptByARejoinHookEvenOnAFullServer() {
    try (Match<Move> match =
        Match.start(
            logging(Range.server())
                .admission(this::byName)
                .maxPlayers(1)
                .onRejoin(ofSeconds(0), player -> calls.add("rejoin")),
            4)) {
      MatchClient<Move> first =
          match.join(GameClient.builder(Range.GAME), lag(50), "ann".getBytes(UTF_8)).hold(Move.RUN);
      match.run(ofSeconds(2));
      first.link().vanish();
      match.run(ofMillis(200));
      MatchClient<Move> second =
          match.join(GameClient.builder(Range.GAME), lag(50), "ann".getBytes(UTF_8));
      match.run(ofMillis(300));
      assertThat(second.game().controlled(Hero.class).simulated().position().x()).isGreaterThan(10);

      second.hold(Move.RUN);
      match.run(ofSeconds(40));
      assertThat(Range.hero(match, 0).state().position().x()).isGreaterThan(245);
      assertThat(calls)
          .containsExactly(
              "asked ann", "join ann", "ready ann", "asked ann", "rejoin", "ready ann");
    }
  }

  @Test
  void theLateHelloOfAClientThatDiedDoesNotUnseatItsSuccessor() {
    try (Match<Move> match = Match.start(logging(Range.server()).admission(this::byName), 6)) {
      MatchClient<Move> first =
          match.join(GameClient.builder(Range.GAME), lag(1_000), "ann".getBytes(UTF_8));
      match.runUntil(() -> first.game().stats().bytesSent() > 0, ofSeconds(10));
      first.link().vanish();
      MatchClient<Move> second =
          match.join(GameClient.builder(Range.GAME), lag(10), "ann".getBytes(UTF_8));
      match.run(ofSeconds(2));

      assertThat(second.game().disconnect()).isNull();
      assertThat(calls).containsExactly("asked ann", "join ann", "ready ann", "asked ann");
    }
  }

  @Test
  void aDropShorterThanTheGracePeriodResumesWithItsMessages() {
    var client =
        GameClient.builder(Range.GAME).onMessage(Range.Parcel.class, parcel -> calls.add("parcel"));
    try (Match<Move> match = Match.start(logging(Range.server()), 5)) {
      MatchClient<Move> dropped = match.join(client, lag(50));
      match.run(ofSeconds(1));
      dropped.link().cut(ofSeconds(15));
      Range.player(match, 0).send(Range.Parcel.of(1, 5000));
      match.run(ofSeconds(12));
      assertThat(dropped.game().state()).isEqualTo(ConnectionState.RECONNECTING);
      assertThat(Range.player(match, 0).state()).isEqualTo(ConnectionState.RECONNECTING);

      match.run(ofSeconds(4));
      dropped.hold(Move.RUN);
      match.run(ofSeconds(1));
      assertThat(Range.hero(match, 0).state().position().x()).isGreaterThan(5);
      assertThat(calls).containsExactly("join ", "ready ", "parcel");
    }
  }

  private CompletableFuture<Admission.Verdict> byName(byte[] credential) {
    calls.add("asked " + new String(credential, UTF_8));
    return completedFuture(new Admission.Accept(new String(credential, UTF_8)));
  }

  private GameServerBuilder<Move> logging(GameServerBuilder<Move> server) {
    return server
        .onJoin(player -> calls.add("join " + player.identity()))
        .onReady(player -> calls.add("ready " + player.identity()))
        .onLeave((player, why) -> calls.add("leave " + why.reason()));
  }

  private static Game.Builder<Move> crates() {
    return Game.builder("crates", Move.class);
  }
}
