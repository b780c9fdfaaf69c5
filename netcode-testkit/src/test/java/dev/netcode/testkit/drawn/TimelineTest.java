package dev.netcode.testkit.drawn;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Bot;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Link;
import dev.netcode.testkit.network.Route;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An entity moves between predicted and delayed, or the clock under it moves. */
class TimelineTest {
  record Pedal(@Axis float push, boolean firing) {}

  /** It rolls on at its speed, and the pedal adds 8 m/s either way. */
  record Car(@Position @Quantized(step = 0.01) Vec3 position, float speed) {}

  record Puck(
      @Position @Quantized(step = 0.01) Vec3 position,
      @OwnerOnly Vec3 velocity,
      @OwnerOnly int ammo,
      int shots) {}

  private static final Pedal IDLE = new Pedal(0, false);
  private static final Game<Pedal> GAME =
      Game.builder("timeline", Pedal.class)
          .entity(Car.class, () -> TimelineTest::roll)
          .entity(Puck.class, () -> TimelineTest::slide)
          .predictEverywhere(Puck.class)
          .build();

  @Test
  void aRollingCarThatIsTakenAndLeftDoesNotJump() {
    try (Match<Pedal> match = Match.start(GameServer.builder(GAME), 1)) {
      ServerEntity<Car> car = match.world().spawn(new Car(Vec3.ZERO, 10));
      Film<Vec3> film =
          filmCar(match.join(Route.roundTrip(ofMillis(100))), (view, seconds) -> IDLE);
      match.run(ofSeconds(3));
      for (int turn = 0; turn < 8; turn++) {
        match.world().players().get(0).control(turn % 2 == 0 ? car : null);
        match.run(ofMillis(1007));
      }
      float worst = Collections.max(film.steps(position -> position));
      assertThat(worst - 10f / 60).isBetween(0.1f, 0.6f);
    }
  }

  @Test
  void aTeleportThatComesWithAHandOverIsNotFaded() {
    try (Match<Pedal> match = Match.start(GameServer.builder(GAME), 1)) {
      ServerEntity<Car> car = match.world().spawn(new Car(Vec3.ZERO, 0));
      Film<Vec3> film =
          filmCar(match.join(Route.roundTrip(ofMillis(100))), (view, seconds) -> IDLE);
      match.run(ofSeconds(2));
      for (int turn = 0; turn < 4; turn++) {
        car.teleport(new Car(new Vec3(1 + turn, 0, 0), 0));
        match.world().players().get(0).control(turn % 2 == 0 ? car : null);
        match.run(ofSeconds(1));
      }
      assertThat(film.frames).extracting(Vec3::x).containsOnly(0f, 1f, 2f, 3f, 4f);
    }
  }

  @ParameterizedTest
  @CsvSource({"120, 0, 1", "120, 0, 2", "300, 5000, 1", "300, 5000, 2"})
  void anUploadMovesTheRunnerOnScreenByAtMostThirtyCentimetresAFrame(
      int addedMillis, int climbMillis, long seed) {
    var server = GameServer.builder(GAME).onJoin(player -> player.spawn(new Car(Vec3.ZERO, 0)));
    try (Match<Pedal> match = Match.start(server, seed)) {
      Route route = seed == 1 ? Route.roundTrip(ofMillis(100)) : Route.WIFI;
      MatchClient<Pedal> client = match.join(route).frameRate(120);
      match.run(ofSeconds(3));
      Film<Vec3> film =
          filmCar(
              client,
              (view, seconds) -> new Pedal((int) (seconds / 0.37) % 3 == 0 ? -1 : 1, false));
      for (int millis = 0; millis < 60_000; millis += 50) {
        long added =
            climbMillis == 0
                ? millis / 5000 % 2 * (long) addedMillis
                : (long) addedMillis * (millis % climbMillis) / climbMillis;
        Link up = route.link(Direction.UP);
        client.setRoute(
            new Route(
                up.withLatency(up.medianDelay().plusMillis(added)), route.link(Direction.DOWN)));
        match.run(ofMillis(50));
      }
      assertThat(client.game().stats().resets()).isZero();
      assertThat(Collections.max(film.steps(position -> position))).isLessThan(0.3f);
    }
  }

  @Test
  void aKindThatCannotBePredictedWithoutItsSecretIsDrawnDelayedAndTheLogSaysWhy() {
    PrintStream console = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
    try (Match<Pedal> match = Match.start(GameServer.builder(GAME), 1)) {
      GameClient<Pedal> watcher = match.join(Route.roundTrip(ofMillis(100))).game();
      ServerEntity<Puck> puck = match.world().spawn(new Puck(Vec3.ZERO, Vec3.ZERO, 5, 0));
      match.run(ofSeconds(2));
      EntityView<Puck> view = watcher.find(puck.id(), Puck.class);
      assertThat(view.isPredicted()).isTrue();

      long pushedAt = match.world().tick();
      puck.set(new Puck(Vec3.ZERO, new Vec3(12, 0, 0), 5, 0));
      match.run(ofSeconds(5));

      assertThat(view.isPresent()).isTrue();
      assertThat(view.isPredicted()).isFalse();
      assertThat(view.authoritative().velocity()).isEqualTo(Vec3.ZERO);
      assertThat((double) view.rendered().position().x())
          .isCloseTo((watcher.viewTick() - (double) pushedAt) * 12 / 60, within(0.02));
      assertThat(watcher.stats().corrections()).isLessThan(2);
      match.drain();
    } finally {
      System.setErr(console);
    }
    assertThat(log.toString(StandardCharsets.UTF_8))
        .containsOnlyOnce("depends on Puck.velocity, which is @OwnerOnly");
  }

  @Test
  void hiddenAmmunitionLeavesAKindPredicted() {
    var server =
        GameServer.builder(GAME)
            .onJoin(player -> player.spawn(new Puck(Vec3.ZERO, Vec3.ZERO, 1000, 0)));
    try (Match<Pedal> match = Match.start(server, 1)) {
      match.join(Route.LAN).hold(new Pedal(1, true));
      GameClient<Pedal> watcher = match.join(Route.LAN).game();
      match.run(ofSeconds(3));
      assertThat(watcher.entities(Puck.class)).hasSize(2).allMatch(EntityView::isPredicted);
    }
  }

  private static Film<Vec3> filmCar(MatchClient<Pedal> client, Bot<Pedal> bot) {
    return Film.of(
        client,
        bot,
        view ->
            view.entities(Car.class).stream()
                .map(car -> car.rendered().position())
                .findAny()
                .orElse(null));
  }

  private static Car roll(Car car, Pedal pedal, Step step) {
    return new Car(
        car.position().plus(new Vec3((car.speed() + 8 * pedal.push()) * step.dt(), 0, 0)),
        car.speed());
  }

  private static Puck slide(Puck puck, Pedal pedal, Step step) {
    int fired = pedal.firing() && puck.ammo() > 0 ? 1 : 0;
    Vec3 velocity = puck.velocity().plus(new Vec3(pedal.push(), 0, 0));
    return new Puck(
        puck.position().plus(velocity.times(step.dt())),
        puck.velocity(),
        puck.ammo() - fired,
        puck.shots() + fired);
  }
}
