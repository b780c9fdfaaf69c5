package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.GameClient;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.report.Emitted;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.whole.Range.Crate;
import dev.netcode.testkit.whole.Range.Move;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Events under load: how many arrive, how late, and which are dropped when not all can. */
class EventLoadTest {
  record Walker(@Position @Quantized(step = 0.01) Vec3 position, int stride) {}

  /** About 24 bytes on the wire. */
  record Noise(Vec3 from, Vec3 toward) {
    static final Noise SOME = new Noise(new Vec3(1, 2, 3), new Vec3(4, 5, 6));
  }

  private Game<Move> game = rules().build();

  private final List<Emitted<Noise>> played = new ArrayList<>();
  private final List<Double> lateTicks = new ArrayList<>();
  private int confirmed;
  private int cancelled;
  private boolean emitting;
  private long emitted;

  @ParameterizedTest
  @CsvSource({"640, 0", "5000, 0", "2000, 0.02"})
  void thousandsOfEventsASecondArriveOnTime(int perSecond, double loss) {
    try (Match<Move> match = start(noisy(64, perSecond))) {
      MatchClient<Move> client = listen(match, lag(60).withLoss(loss));
      match.run(ofSeconds(2));
      emitting = true;
      match.run(ofSeconds(loss == 0 ? 2 : 6));
      int afterRampUp = played.size();
      match.run(ofSeconds(4));
      emitting = false;
      match.run(ofSeconds(1));

      assertThat(played).hasSize((int) emitted);
      List<Double> steady = lateTicks.subList(afterRampUp, lateTicks.size());
      // A frame is a tick long, so an event that is on time is played within one.
      assertThat(steady.stream().filter(late -> late > 1.1).count())
          .isLessThanOrEqualTo(loss == 0 ? 0 : steady.size() / 100);
      assertThat(client.game().stats().droppedEvents()).isZero();
      if (loss == 0) {
        assertThat(client.game().bytesByUse().get("(events)") / (double) emitted).isLessThan(30);
        assertThat(played.subList(afterRampUp, played.size())).extracting(Emitted::tick).isSorted();
      }
    }
  }

  /** On so short a link an event's loss is known before the snapshot that would repeat it. */
  @Test
  void everyEventArrivesOnceOnAShortAndVeryLossyLink() {
    game = rules().snapshotRate(5).build();
    try (Match<Move> match = start(noisy(10, 100))) {
      MatchClient<Move> client = listen(match, lag(1).withLoss(0.15));
      match.run(ofSeconds(3));
      emitting = true;
      match.run(ofSeconds(10));
      emitting = false;
      match.run(ofSeconds(3));

      assertThat(client.game().stats().malformedDatagrams()).isZero();
      assertThat(played.size() + client.game().stats().droppedEvents()).isEqualTo(emitted);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.1})
  void aShortBudgetSendsTheNearestAndCountsTheRestExactly(double loss) {
    try (Match<Move> match = start(noisy(100, 3000).bytesPerSecond(24_000))) {
      MatchClient<Move> client = listen(match, lag(100).withLoss(loss));
      match.run(ofSeconds(2));
      emitting = true;
      match.run(ofSeconds(8));
      emitting = false;
      match.run(ofSeconds(5));

      // The crates stand in id order, each farther from the player than the one before.
      assertThat(played.stream().filter(noise -> noise.entity().value() <= 5).count())
          .isCloseTo(emitted / 20, within(5L));
      long missing = emitted - played.size();
      assertThat(missing).isGreaterThan(emitted / 2);
      assertThat(client.game().stats().droppedEvents()).isEqualTo(missing);
      assertThat(match.server().stats().drops()).containsEntry("unacknowledged-event", missing);
      assertThat(Collections.max(lateTicks)).isLessThanOrEqualTo(2.0 * game.tickRate());
    }
  }

  @Test
  void everyPredictionIsConfirmedThroughAFloodAndALongOutage() {
    try (Match<Move> match = start(noisy(100, 3000).bytesPerSecond(16_000))) {
      MatchClient<Move> client = listen(match, lag(100).withLoss(0.05));
      match.run(ofSeconds(2));
      emitting = true;
      ServerEntity<Walker> walker = match.world().entities(Walker.class).get(0);
      walker.set(new Walker(Vec3.ZERO, 6));
      match.run(ofSeconds(3));
      client.cut(Direction.DOWN, ofSeconds(7));
      match.run(ofSeconds(12));
      long predicted = played.stream().filter(Emitted::predicted).count();
      match.run(ofSeconds(2));

      assertThat(predicted).isGreaterThan(140);
      assertThat((long) confirmed).isGreaterThanOrEqualTo(predicted);
      assertThat(cancelled).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLoadingPauseIsNotFollowedByItsOldEvents(boolean fromOwnEntity) {
    try (Match<Move> match = start(noisy(1, 60))) {
      MatchClient<Move> client = listen(match, lag(60));
      match.run(ofSeconds(2));
      emitting = !fromOwnEntity;
      match.world().entities(Walker.class).get(0).set(new Walker(Vec3.ZERO, fromOwnEntity ? 1 : 0));
      match.run(ofSeconds(1));
      client.stall(ofSeconds(40));
      match.run(ofSeconds(39));
      played.clear();
      match.run(ofSeconds(6));

      long resumedTick = match.world().tick() - 5L * game.tickRate();
      assertThat(played).allMatch(noise -> noise.tick() > resumedTick - 130);
      assertThat(played.stream().filter(noise -> noise.tick() > resumedTick).count())
          .isGreaterThan(280);
      assertThat(client.game().stats().droppedEvents()).isBetween(2250L, 2410L);
      assertThat(cancelled).isZero();
    }
  }

  private static Match<Move> start(GameServerBuilder<Move> server) {
    return Match.builder(server).seed(1).withoutInvariants().start();
  }

  /** Returns a server whose crates take turns to emit, at a rate that they share. */
  private static Game.Builder<Move> rules() {
    return Game.builder("noise", Move.class)
        .entity(Walker.class, () -> EventLoadTest::walk)
        .entity(Crate.class)
        .event(Noise.class);
  }

  private GameServerBuilder<Move> noisy(int crates, int perSecond) {
    long[] ticks = {0};
    return GameServer.builder(game)
        .onStart(world -> IntStream.range(0, crates).forEach(x -> world.spawn(Crate.at(x, 0))))
        .onJoin(player -> player.spawn(new Walker(Vec3.ZERO, 0)))
        .onTick(
            world -> {
              ticks[0] += emitting ? 1 : 0;
              for (; emitted < ticks[0] * perSecond / game.tickRate(); emitted++) {
                world.entities(Crate.class).get((int) (emitted % crates)).emit(Noise.SOME);
              }
            });
  }

  private MatchClient<Move> listen(Match<Move> match, Route route) {
    return match.join(
        GameClient.builder(game)
            .onEvent(
                Noise.class,
                noise -> {
                  played.add(noise);
                  lateTicks.add(match.clients().get(0).game().viewTick() - (double) noise.tick());
                })
            .onConfirm(Noise.class, noise -> confirmed++)
            .onCancel(Noise.class, noise -> cancelled++),
        route);
  }

  private static Walker walk(Walker walker, Move move, Step step) {
    if (walker.stride() > 0 && step.tick() % walker.stride() == 0) {
      step.emit(Noise.SOME);
    }
    return walker;
  }
}
