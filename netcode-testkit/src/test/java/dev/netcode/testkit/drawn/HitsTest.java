package dev.netcode.testkit.drawn;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A player shoots at the drawn centres of targets 0.2 m in radius, and the server rewinds. */
class HitsTest {
  record Trigger(@Press boolean fire, Vec2 aim, EntityId target) {}

  record Gun(@Position Vec2 position) {}

  /** It runs at 10 m/s, and turns back about once a second. */
  record Target(@Position @Quantized(step = 0.01) Vec2 position, boolean eastward) {}

  record Shot(Vec2 aim, EntityId target) {}

  private static final Trigger IDLE = new Trigger(false, Vec2.ZERO, EntityId.NONE);

  private final List<Float> misses = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"60, 60", "30, 60", "60, 144", "30, 24"})
  void aBallThatIsPredictedEverywhereIsHitWhereItWasDrawn(int tickRate, double frameRate) {
    try (Match<Trigger> match =
        start(game().tickRate(tickRate).predictEverywhere(Target.class), 3, server -> server)) {
      MatchClient<Trigger> shooter = match.join(Route.WIFI).frameRate(frameRate);
      match.run(ofSeconds(3));
      shoot(shooter);
      match.run(ofSeconds(30));
    }
    assertHits(0.99);
    assertThat(misses.stream().sorted().toList().get(misses.size() / 2)).isLessThan(0.02f);
  }

  @ParameterizedTest
  @CsvSource({"30, 0, 32000", "30, 0.02, 32000", "60, 0, 32000", "30, 0, 0", "60, 0.1, 8000"})
  void aThousandTargetsOnAThinLinkAreHitWhereTheyWereDrawn(
      int snapshotRate, double loss, int budget) {
    try (Match<Trigger> match =
        start(
            game().snapshotRate(snapshotRate),
            1000,
            server -> budget > 0 ? server.bytesPerSecond(budget) : server)) {
      Route route = Route.roundTrip(ofMillis(100)).withLoss(loss).withJitter(ofMillis(5));
      MatchClient<Trigger> shooter = match.join(budget > 0 ? route : throttled(route, 256_000));
      match.run(ofSeconds(8));
      shoot(shooter);
      match.run(ofSeconds(20));
    }
    assertHits(0.98);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 300})
  void targetsAreHitJustAfterCongestion(int targets) {
    try (Match<Trigger> match = start(game(), targets, server -> server)) {
      Route route = Route.roundTrip(ofMillis(100));
      MatchClient<Trigger> shooter = match.join(route);
      match.run(ofSeconds(3));
      for (int spell = 0; spell < 4; spell++) {
        shooter.hold(IDLE).setRoute(throttled(route, 64_000));
        match.run(ofSeconds(2 + spell));
        shooter.setRoute(route);
        match.run(ofMillis(100));
        shoot(shooter);
        match.run(ofSeconds(6));
      }
    }
    assertHits(0.98);
  }

  @ParameterizedTest
  @CsvSource({"100, true", "500, false"})
  void aClaimThatIsClampedIsCounted(int capMillis, boolean clamped) {
    try (Match<Trigger> match = start(game(), 3, server -> server.maxRewind(ofMillis(capMillis)))) {
      MatchClient<Trigger> shooter = match.join(Route.roundTrip(ofMillis(200)));
      match.run(ofSeconds(3));
      shoot(shooter);
      match.run(ofSeconds(2));
      assertThat(misses).isNotEmpty();
      assertThat(match.world().players().get(0).stats().clampedRewinds())
          .isEqualTo(clamped ? misses.size() : 0);
    }
  }

  private void assertHits(double share) {
    assertThat(misses).hasSizeGreaterThan(200);
    assertThat((double) misses.stream().filter(miss -> miss < 0.2).count())
        .isGreaterThanOrEqualTo(share * misses.size());
  }

  private static Route throttled(Route route, int bitsPerSecond) {
    return new Route(
        route.link(Direction.UP), route.link(Direction.DOWN).withBandwidth(bitsPerSecond, 16_000));
  }

  private static void shoot(MatchClient<Trigger> shooter) {
    int[] shots = {0};
    shooter.play(
        (view, seconds) -> {
          List<EntityView<Target>> targets = view.entities(Target.class);
          targets.forEach(EntityView::rendered);
          if (seconds < shots[0] * 0.071) {
            return IDLE;
          }
          EntityView<Target> target = targets.get(shots[0]++ * 37 % targets.size());
          return new Trigger(true, target.rendered().position(), target.id());
        });
  }

  private static Game.Builder<Trigger> game() {
    return Game.builder("hits", Trigger.class)
        .entity(Gun.class, () -> HitsTest::fire)
        .autonomous(Target.class, () -> HitsTest::dodge)
        .event(Shot.class);
  }

  private Match<Trigger> start(
      Game.Builder<Trigger> game, int targets, UnaryOperator<GameServerBuilder<Trigger>> change) {
    var server =
        GameServer.builder(game.build())
            .onStart(
                world ->
                    IntStream.range(0, targets)
                        .forEach(row -> world.spawn(new Target(new Vec2(0, row), true))))
            .onJoin(player -> player.spawn(new Gun(Vec2.ZERO)))
            .onEvent(Shot.class, (gun, shot) -> misses.add(miss(gun.player(), shot)));
    return Match.builder(change.apply(server)).seed(1).withoutInvariants().start();
  }

  private static float miss(Player shooter, Shot shot) {
    return shooter.rewind(Target.class).stream()
        .filter(seen -> seen.id().equals(shot.target()))
        .map(seen -> seen.state().position().distance(shot.aim()))
        .findAny()
        .orElse(Float.POSITIVE_INFINITY);
  }

  private static Gun fire(Gun gun, Trigger trigger, Step step) {
    if (trigger.fire()) {
      step.emit(new Shot(trigger.aim(), trigger.target()));
    }
    return gun;
  }

  private static Target dodge(Target target, Step step) {
    boolean eastward = target.eastward() != (step.random().nextFloat() < step.dt());
    return new Target(
        target.position().plus(new Vec2((eastward ? 10 : -10) * step.dt(), 0)), eastward);
  }
}
