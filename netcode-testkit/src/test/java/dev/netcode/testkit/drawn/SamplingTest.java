package dev.netcode.testkit.drawn;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is drawn of entities that jump, or that are seldom sent. */
class SamplingTest {
  record Idle(boolean nothing) {}

  record Gauge(
      @Position @Quantized(step = 0.01) Vec3 position,
      @Quantized(step = 0.1, min = 0, max = 100) float health) {}

  record Walker(@Position @Quantized(step = 0.01) Vec3 position) {}

  private static final Idle IDLE = new Idle(false);
  private static final Game<Idle> GAME =
      Game.builder("sampling", Idle.class).entity(Gauge.class).entity(Walker.class).build();

  @ParameterizedTest
  @CsvSource({"0, 7", "0, 30", "1000, 15", "1000, 45"})
  void aFieldThatJumpsIsNeverDrawnBeyondItsValues(int crowd, int periodTicks) {
    var server =
        crowded(crowd)
            .onStart(world -> world.spawn(new Gauge(Vec3.ZERO, 10)))
            .onTick(
                world -> {
                  long steps = world.tick() / periodTicks;
                  world
                      .entities(Gauge.class)
                      .get(0)
                      .set(new Gauge(new Vec3(0, 2 * (steps % 8), 0), steps % 2 == 0 ? 10 : 100));
                });
    try (Match<Idle> match = Match.builder(server).seed(1).withoutInvariants().start()) {
      Film<Gauge> film =
          Film.of(
              match.join(Route.WIFI).frameRate(120),
              (view, seconds) -> IDLE,
              view ->
                  view.entities(Gauge.class).stream()
                      .map(EntityView::rendered)
                      .findAny()
                      .orElse(null));
      match.run(ofSeconds(crowd == 0 ? 120 : 20));

      assertThat(film.frames).hasSizeGreaterThan(2000);
      DoubleSummaryStatistics health =
          film.frames.stream().mapToDouble(Gauge::health).summaryStatistics();
      DoubleSummaryStatistics height =
          film.frames.stream().mapToDouble(gauge -> gauge.position().y()).summaryStatistics();

      assertThat(List.of(health.getMin(), health.getMax())).containsExactly(10.0, 100.0);
      assertThat(List.of(height.getMin(), height.getMax())).containsExactly(0.0, 14.0);
    }
  }

  @Test
  void aFieldThatRunsIntoItsLimitDuringAnOutageStopsThere() {
    var server =
        crowded(0)
            .onStart(world -> world.spawn(new Gauge(Vec3.ZERO, 0)))
            .onTick(
                world ->
                    world
                        .entities(Gauge.class)
                        .get(0)
                        .set(
                            new Gauge(
                                Vec3.ZERO, Math.max(0, Math.min(100, 10 * (world.tick() - 200))))));
    try (Match<Idle> match = Match.start(server, 1)) {
      MatchClient<Idle> client = match.join(Route.LAN);
      match.runUntil(() -> match.world().tick() == 208, ofSeconds(5));
      client.cut(Direction.DOWN, ofSeconds(1));
      match.run(ofMillis(500));
      EntityView<Gauge> gauge = client.game().entities(Gauge.class).get(0);
      assertThat(gauge.authoritative().health()).isBetween(50f, 90f);
      assertThat(gauge.rendered().health()).isEqualTo(100);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.02})
  void aFarWalkerThatIsSeldomSentWalksOn(double loss) {
    var server =
        crowded(1000)
            .onStart(world -> world.spawn(new Gauge(Vec3.ZERO, 0)))
            .onTick(
                world -> {
                  float angle = world.tick() * 3f / 60 / 95;
                  Vec3 position =
                      new Vec3((float) Math.cos(angle), 0, (float) Math.sin(angle)).times(95);
                  world.entities(Gauge.class).get(0).set(new Gauge(position, 0));
                });
    try (Match<Idle> match = Match.builder(server).seed(1).withoutInvariants().start()) {
      Set<Gauge> updates = new HashSet<>();
      Film<Vec3> film =
          Film.of(
              match.join(Route.roundTrip(ofMillis(80)).withLoss(loss)),
              (view, seconds) -> IDLE,
              view -> {
                List<EntityView<Gauge>> gauges = view.entities(Gauge.class);
                gauges.forEach(gauge -> updates.add(gauge.authoritative()));
                return gauges.isEmpty() ? null : gauges.get(0).rendered().position();
              });
      match.run(ofSeconds(30));

      List<Float> steps = film.steps(position -> position);
      float steady = 3f / 60;
      assertThat(updates).hasSizeBetween(20, 3 * 30);
      assertThat(steps).filteredOn(step -> step < steady / 10).hasSizeLessThan(steps.size() / 20);
      assertThat(Collections.max(steps)).isLessThan(3 * steady);
    }
  }

  /** Returns a server on 256 kbit/s, with a crowd that wanders within 50 m of the player. */
  private static GameServerBuilder<Idle> crowded(int crowd) {
    return GameServer.builder(GAME)
        .bytesPerSecond(32_000)
        .interestRadius(100)
        .onJoin(player -> player.watch(Vec3.ZERO))
        .onStart(
            world ->
                IntStream.range(0, crowd).forEach(unused -> world.spawn(new Walker(Vec3.ZERO))))
        .onTick(
            world -> {
              for (ServerEntity<Walker> walker : world.entities(Walker.class)) {
                double phase = walker.id().value() + world.tick() / 600.0;
                walker.set(
                    new Walker(
                        new Vec3((float) Math.cos(phase), 0, (float) Math.sin(1.3 * phase))
                            .times(35)));
              }
            });
  }
}
