package dev.netcode.testkit.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.Axis;
import dev.netcode.game.Game;
import dev.netcode.server.GameHost;
import dev.netcode.server.GameHostBuilder;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.HostedMatch;
import dev.netcode.server.MatchProblem;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualNetwork;
import dev.netcode.transport.Admission;
import dev.netcode.transport.Disconnect.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A host on the virtual network, updated on one thread. */
class GameHostTest {
  record Move(@Axis float push) {}

  record Walker(float x) {}

  static final Game<Move> GAME =
      Game.builder("walk", Move.class)
          .entity(
              Walker.class,
              () -> (walker, move, step) -> new Walker(walker.x() + move.push() * step.dt()))
          .build();

  private final VirtualNetwork network = new VirtualNetwork(1);
  private final List<GameClient<Move>> clients = new ArrayList<>();
  private final List<MatchProblem> problems = new ArrayList<>();
  private GameHost host;
  private long nowNanos;

  static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME).onJoin(player -> player.spawn(new Walker(0)));
  }

  private void start(GameHostBuilder builder) {
    host = builder.onProblem(problems::add).build(network.server());
  }

  private GameClient<Move> join(String match) {
    GameClientBuilder<Move> builder = GameClient.builder(GAME);
    clients.add(
        (match.isEmpty() ? builder : builder.match(match))
            .build(network.connect(Route.roundTrip(Duration.ofMillis(40)))));
    return clients.get(clients.size() - 1);
  }

  private void run(int millis) {
    for (int left = millis; left > 0; left--) {
      nowNanos += 1_000_000;
      network.advanceTo(nowNanos);
      host.update();
      if (left % 8 == 0) {
        clients.forEach(client -> client.update(new Move(1)));
      }
    }
  }

  @Test
  void clientsMeetOnlyThoseWhoNamedTheirMatch() {
    start(GameHost.builder().onDemand(match -> server()));
    GameClient<Move> one = join("red");
    join(" RED ");
    GameClient<Move> other = join("blue");
    run(2000);

    assertThat(one.entities(Walker.class)).hasSize(2);
    assertThat(other.entities(Walker.class)).hasSize(1);
    assertThat(other.controlled(Walker.class).rendered().x()).isGreaterThan(1);
    assertThat(host.stats().totals().players()).isEqualTo(3);
    assertThat(host.find("Red").stats().players()).isEqualTo(2);
    assertThat(problems).isEmpty();
  }

  @Test
  void aClientThatNamesNoMatchJoinsTheDefaultOne() {
    start(GameHost.builder().onDemand(match -> server()).defaultMatch("Lobby"));
    join("");
    join("lobby");
    join("red");
    run(500);

    assertThat(host.find("lobby").stats().players()).isEqualTo(2);
    assertThat(host.find("red").stats().players()).isEqualTo(1);
  }

  @Test
  void anUnknownOrFullMatchIsARefusalWithAReason() {
    start(GameHost.builder().onDemand(match -> null));
    host.open("duel", server().maxPlayers(1));
    join("duel");
    run(500);
    GameClient<Move> late = join("duel");
    GameClient<Move> lost = join("nowhere");
    GameClient<Move> nameless = join("");
    run(500);

    assertThat(late.disconnect().reason()).isEqualTo(Reason.FULL);
    assertThat(lost.disconnect().detail()).isEqualTo("There is no match named nowhere.");
    assertThat(nameless.disconnect().detail()).contains("named none");
    assertThat(host.matches()).hasSize(1);
    assertThatThrownBy(() -> host.open("DUEL", server()))
        .hasMessageContaining("Choose another name");
  }

  @Test
  void theAdmissionsMatchIsTheOnlyOneAllowed() {
    start(
        GameHost.builder()
            .onDemand(match -> server())
            .admission(
                credential ->
                    CompletableFuture.completedFuture(new Admission.Accept("ada", "red"))));
    GameClient<Move> sent = join("");
    GameClient<Move> stray = join("blue");
    run(500);

    assertThat(sent.disconnect()).isNull();
    assertThat(stray.disconnect().detail()).contains("another match");
    assertThat(host.matches()).extracting(HostedMatch::name).containsExactly("red");
    assertThat(host.find("red").server().world().players().get(0).identity()).isEqualTo("ada");
  }

  @Test
  void matchesAreBoundedAndAnEmptyOneEnds() {
    start(
        GameHost.builder()
            .onDemand(match -> server())
            .maxMatches(2)
            .endWhenEmpty(Duration.ofSeconds(1)));
    GameClient<Move> first = join("a");
    join("b");
    run(500);
    GameClient<Move> third = join("c");
    run(500);
    assertThat(third.disconnect().reason()).isEqualTo(Reason.FULL);

    HostedMatch emptied = host.find("a");
    first.close();
    run(900);
    assertThat(emptied.isOpen()).isTrue();
    run(300);
    assertThat(emptied.isOpen()).isFalse();
    assertThat(host.stats().freeMatchSlots()).isEqualTo(1);
    assertThat(host.stats().totals().ticks()).isGreaterThan(host.find("b").stats().ticks());
  }

  @Test
  void ticksAreSpreadOverTheInterval() {
    start(GameHost.builder());
    Set<Long> millis = new HashSet<>();
    for (int count = 0; count < 16; count++) {
      host.open(
          "m" + count, server().onTick(world -> millis.add(world.tick() == 5 ? nowNanos : 0)));
    }
    run(200);
    assertThat(millis).hasSize(1 + 8);
  }

  @Test
  void aMatchThatThrowsIsReportedAndTheOthersGoOn() {
    start(
        GameHost.builder()
            .onDemand(
                match ->
                    switch (match.name()) {
                      case "faulty" ->
                          server()
                              .onTick(
                                  world -> {
                                    throw new IllegalStateException("hook");
                                  });
                      case "fatal" ->
                          server()
                              .onStart(
                                  world -> {
                                    throw new IllegalStateException("start");
                                  });
                      default -> server();
                    }));
    GameClient<Move> faulty = join("faulty");
    GameClient<Move> fatal = join("fatal");
    GameClient<Move> sound = join("sound");
    run(1000);

    assertThat(problems)
        .extracting(problem -> problem.match().name() + " " + problem.kind())
        .containsExactlyInAnyOrder("faulty FAULT", "fatal FAILED");
    assertThat(fatal.disconnect().reason()).isEqualTo(Reason.ERROR);
    assertThat(faulty.disconnect()).isNull();
    assertThat(sound.controlled(Walker.class)).isNotNull();
  }

  @Test
  void aMatchIsNotSlowWhileItWarmsUp() {
    start(GameHost.builder());
    HostedMatch match = host.open("cold", server());
    for (int update = 0; update < 3; update++) {
      match.execute(world -> network.advance(Duration.ofMillis(100)));
      runHostOnce();
    }
    assertThat(problems).isEmpty();

    for (int update = 0; update < 10; update++) {
      runHostOnce();
    }
    match.execute(world -> network.advance(Duration.ofMillis(100)));
    runHostOnce();
    runHostOnce();
    assertThat(problems).extracting(MatchProblem::kind).containsExactly(MatchProblem.Kind.SLOW);
  }

  @Test
  void aMatchThatIsSlowFromTheStartUsesUpItsWarmUp() {
    start(GameHost.builder());
    HostedMatch match = host.open("heavy", server());
    for (int update = 0; update < 4; update++) {
      match.execute(world -> network.advance(Duration.ofMillis(400)));
      runHostOnce();
    }
    assertThat(problems).extracting(MatchProblem::kind).containsExactly(MatchProblem.Kind.SLOW);
  }

  private void runHostOnce() {
    network.advance(Duration.ofMillis(20));
    host.update();
  }

  @Test
  void anIdleHostFallsDueHoweverOftenItIsAsked() {
    start(GameHost.builder());
    long dueNanos = host.nextTickNanos();
    network.advance(Duration.ofMillis(5));
    assertThat(host.nextTickNanos()).isEqualTo(dueNanos);
  }

  @Test
  void theOpenHookChangesOnlyItsOwnMatch() {
    List<String> started = new ArrayList<>();
    GameServerBuilder<Move> shared = server();
    start(
        GameHost.builder()
            .onDemand(match -> shared)
            .onOpen((match, server) -> server.onStart(world -> started.add(match.name()))));
    host.open("early", shared);
    join("late");
    run(500);
    assertThat(started).containsExactly("early", "late");
  }

  @Test
  void aDrainedHostLetsItsMatchesFinish() {
    start(GameHost.builder().onDemand(match -> server()));
    GameClient<Move> player = join("red");
    GameClient<Move> kicked = join("blue");
    run(500);
    host.drain();
    host.find("blue").close();
    GameClient<Move> late = join("green");
    run(500);
    assertThat(late.disconnect().reason()).isEqualTo(Reason.SERVER_CLOSED);
    assertThat(kicked.disconnect().reason()).isEqualTo(Reason.SERVER_CLOSED);
    assertThat(player.disconnect()).isNull();

    player.close();
    run(200);
    assertThat(host.matches()).isEmpty();
  }
}
