package dev.netcode.testkit.state;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.Recording;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.replay.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A state's long fields cost nothing while they rest, and never hold up its movement. */
class LargeStateTest {
  private static final Route CLEAN = Route.roundTrip(ofMillis(100));
  private static final Route LOSSY = CLEAN.withLoss(0.1);

  record Move(@Axis Vec2 stick, @Press boolean drop) {}

  record Item(UUID id, int count, float wear) {}

  record Hero(
      @Position @Quantized(step = 0.01) Vec2 position,
      @MaxLength(32) String name,
      @MaxLength(600) List<Item> bag) {}

  record Walker(@Position @Quantized(step = 0.01) Vec2 position) {}

  /** It fits a datagram, so its parts must always agree. */
  record Board(int moves, @MaxLength(200) List<Integer> cells) {}

  private static final Game<Move> GAME =
      Game.builder("bags", Move.class)
          .entity(
              Hero.class,
              () ->
                  (hero, move, step) ->
                      new Hero(
                          walk(hero.position(), move, step),
                          hero.name(),
                          move.drop() ? hero.bag().subList(1, hero.bag().size()) : hero.bag()))
          .entity(
              Walker.class,
              () -> (walker, move, step) -> new Walker(walk(walker.position(), move, step)))
          .entity(Board.class)
          .build();

  private final Random random = new Random(1);
  private final List<ServerEntity<Hero>> heroes = new ArrayList<>();

  private static Vec2 walk(Vec2 from, Move move, Step step) {
    return from.plus(move.stick().times(5 * step.dt()));
  }

  private List<Item> items(int count) {
    List<Item> items = new ArrayList<>();
    while (items.size() < count) {
      items.add(new Item(new UUID(random.nextLong(), random.nextLong()), random.nextInt(99), 1));
    }
    return items;
  }

  private Match<Move> withHeroes(int items, long seed) {
    return Match.start(
        GameServer.builder(GAME)
            .onJoin(player -> heroes.add(player.spawn(new Hero(Vec2.ZERO, "Ada", items(items))))),
        seed);
  }

  private static MatchClient<Move> circle(MatchClient<Move> client) {
    return client.play(
        (game, seconds) ->
            new Move(new Vec2((float) Math.cos(seconds), (float) Math.sin(seconds)), false));
  }

  private static long bytesOfWalking(Match<Move> match) {
    try (match) {
      for (int count = 0; count < 4; count++) {
        circle(match.join(CLEAN.withLoss(0.01)));
      }
      match.run(ofSeconds(3));
      GameClient<Move> client = match.clients().get(0).game();
      long before = client.stats().bytesReceived();
      match.run(ofSeconds(10));
      return client.stats().bytesReceived() - before;
    }
  }

  @Test
  void aBagThatDoesNotChangeCostsNoBytes() {
    long without =
        bytesOfWalking(
            Match.start(
                GameServer.builder(GAME).onJoin(player -> player.spawn(new Walker(Vec2.ZERO))), 1));
    assertThat(bytesOfWalking(withHeroes(60, 1))).isLessThan((long) (without * 1.05));
  }

  @Test
  void droppingTheFirstItemIsPredictedAndDoesNotResendTheRest() {
    try (Match<Move> match = withHeroes(600, 1)) {
      MatchClient<Move> owner = match.join(CLEAN);
      MatchClient<Move> onlooker = match.join(CLEAN);
      match.run(ofSeconds(4));
      long before = onlooker.game().stats().bytesReceived();
      match.run(ofSeconds(1));
      long idle = onlooker.game().stats().bytesReceived() - before;
      boolean[] pressed = {false};
      owner.play(
          (game, seconds) -> {
            Move move = new Move(Vec2.ZERO, !pressed[0]);
            pressed[0] = true;
            return move;
          });
      match.run(ofMillis(50));
      assertThat(owner.game().controlled(Hero.class).rendered().bag()).hasSize(599);
      match.run(ofMillis(950));

      assertThat(seenBy(onlooker, 0).rendered().bag()).isEqualTo(heroes.get(0).state().bag());
      assertThat(onlooker.game().stats().bytesReceived() - before - 2 * idle).isLessThan(150);
      assertThat(owner.game().stats().corrections()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void movementNeverWaitsForANewBag(long seed) {
    try (Match<Move> match = withHeroes(600, seed)) {
      MatchClient<Move> owner = match.join(LOSSY).hold(new Move(new Vec2(1, 0), false));
      match.run(ofSeconds(2));
      MatchClient<Move> onlooker = match.join(LOSSY);
      match.run(ofSeconds(6));
      ServerEntity<Hero> hero = heroes.get(0);
      for (int round = 0; round < 3; round++) {
        Hero now = hero.state();
        hero.set(new Hero(now.position().plus(new Vec2(0, 1)), "Ada " + round, items(600)));
        for (int frame = 0; frame < 180; frame++) {
          match.run(ofMillis(17));
          for (MatchClient<Move> client : List.of(owner, onlooker)) {
            Hero known = seenBy(client, 0).authoritative();
            // This allows for the link's delay and six lost snapshots.
            assertThat(hero.state().position().x() - known.position().x()).isLessThan(5 * 0.3f);
            assertThat(known.bag()).isIn(now.bag(), hero.state().bag());
          }
        }
        assertThat(seenBy(owner, 0).rendered().bag()).isEqualTo(hero.state().bag());
        assertThat(seenBy(onlooker, 0).rendered().bag()).isEqualTo(hero.state().bag());
      }
      match.drain();
    }
  }

  @Test
  void aStateThatFitsADatagramArrivesInOnePiece() {
    try (Match<Move> match = Match.start(GameServer.builder(GAME), 1)) {
      ServerEntity<Board> board = match.world().spawn(boardAfter(0));
      MatchClient<Move> client = match.join(LOSSY.withReordering(0.1));
      match.run(ofSeconds(2));
      for (int moves = 1; moves <= 100; moves++) {
        board.set(boardAfter(moves));
        match.run(ofMillis(90));
        EntityView<Board> view = client.game().entities(Board.class).get(0);
        assertThat(view.rendered()).isEqualTo(boardAfter(view.rendered().moves()));
        assertThat(view.authoritative()).isEqualTo(boardAfter(view.authoritative().moves()));
      }
      match.drain();
    }
  }

  @Test
  void aRecordingHoldsTheLargestStateAndDoesNotRepeatIt(@TempDir Path folder) throws IOException {
    record Grid(int moves, @MaxLength(130_000) List<Boolean> cells) {}
    Game<Move> game = Game.builder("grids", Move.class).entity(Grid.class).build();
    Path file = folder.resolve("grid.rec");
    List<Boolean> cells = Collections.nCopies(130_000, true);
    try (Match<Move> match = Match.start(GameServer.builder(game), 1)) {
      Recording recording = match.world().record(file, Runnable::run);
      ServerEntity<Grid> grid = match.world().spawn(new Grid(0, cells));
      for (int moves = 1; moves <= 20; moves++) {
        grid.set(new Grid(moves, grid.state().cells()));
        match.run(ofMillis(17));
      }
      recording.close();
    }
    assertThat(Files.size(file)).isBetween(70_000L, 130_000L);
    try (Replay<Move> replay = Replay.open(game, file)) {
      replay.seek(replay.lastTick());
      assertThat(replay.entities(Grid.class).get(0).state().equals(new Grid(20, cells))).isTrue();
    }
  }

  private static Board boardAfter(int moves) {
    return new Board(moves, new Random(moves).ints(200).boxed().toList());
  }

  private EntityView<Hero> seenBy(MatchClient<Move> client, int index) {
    return client.game().entities(Hero.class).stream()
        .filter(view -> view.id().equals(heroes.get(index).id()))
        .findFirst()
        .orElseThrow();
  }
}
