package dev.netcode.testkit.report;

import static dev.netcode.report.Correction.Cause.LATE_INPUT;
import static dev.netcode.report.Correction.Cause.LOST_HISTORY;
import static dev.netcode.report.Correction.Cause.MOTOR;
import static dev.netcode.report.Correction.Cause.OTHER_ENTITY;
import static dev.netcode.report.Correction.Cause.SERVER_CHANGE;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.report.Correction;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.report.ReportedGame.Push;
import dev.netcode.testkit.report.ReportedGame.Runner;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each scenario has one true cause, and no correction may be put down to another. */
class CausesTest {
  private final List<Correction.Cause> causes = new ArrayList<>();
  private Match<Push> match;
  private MatchClient<Push> client;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void lostInputs(long seed) {
    start(ReportedGame.server(), seed);
    loseInputs();
    assertThat(causes).containsOnly(LATE_INPUT);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void theVeryFirstInputsLost(long seed) {
    join(ReportedGame.server(), seed);
    match.runUntil(() -> client.game().controlled(Runner.class) != null, ofSeconds(2));
    client.link().cut(Direction.UP, ofMillis(400));
    match.run(ofSeconds(2));
    assertThat(causes).containsOnly(LATE_INPUT);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aShoveThatTheClientHearsOfSecondsLater(long seed) {
    startAtRest(seed);
    client.link().cut(Direction.DOWN, ofSeconds(5));
    ReportedGame.shove(match, 1);
    match.run(ofSeconds(8));
    assertThat(causes).containsOnly(SERVER_CHANGE);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void lostInputsWhileServerCodeSetsTheStateThatItAlreadyHas(long seed) {
    start(
        ReportedGame.server()
            .onTick(world -> world.entities(Runner.class).forEach(each -> each.set(each.state()))),
        seed);
    loseInputs();
    assertThat(causes).containsOnly(LATE_INPUT);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void shovesByServerCode(long seed) {
    start(ReportedGame.server(), seed);
    for (int shove = 0; shove < 10; shove++) {
      ReportedGame.shove(match, 1);
      match.run(ofMillis(317));
    }
    assertThat(causes).hasSize(10).containsOnly(SERVER_CHANGE);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aShoveThatServerCodeTakesBack(long seed) {
    startAtRest(seed);
    Runner before = ReportedGame.firstRunner(match).state();
    ReportedGame.shove(match, 1);
    match.run(ofMillis(50));
    ReportedGame.firstRunner(match).set(before);
    match.run(ofSeconds(1));
    assertThat(causes).containsExactly(SERVER_CHANGE, SERVER_CHANGE);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void beingDrawnTowardsAnotherPlayer(long seed) {
    start(ReportedGame.server("yard", () -> CausesTest::follow), seed);
    match.join(ReportedGame.ROUTE).play(ReportedGame.WEAVE);
    match.run(ofSeconds(3));
    assertThat(causes).containsOnly(OTHER_ENTITY);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void anotherPlayerWhoIsPredictedAndChangesInput(long seed) {
    start(ReportedGame.server(game().predictEverywhere(Runner.class).build()), seed);
    match.join(ReportedGame.ROUTE).play(ReportedGame.WEAVE);
    match.run(ofSeconds(3));
    assertThat(causes).containsOnly(OTHER_ENTITY);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aMotorWithRandomnessOfItsOwn(long seed) {
    SplittableRandom shared = new SplittableRandom(seed);
    Motor<Runner, Push> stumble =
        (runner, push, step) ->
            ReportedGame.walk(runner, push, step).moved(shared.nextInt(20) == 0 ? 0.1f : 0, 0);
    start(ReportedGame.server("yard", () -> stumble), seed);
    match.run(ofSeconds(3));
    assertThat(causes).containsOnly(MOTOR);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void snapshotsOlderThanTheHistory(long seed) {
    startAtRest(seed);
    client.link().setRoute(ReportedGame.ROUTE.withDown(link -> link.withLatency(ofMillis(2500))));
    match.run(ofSeconds(4));
    assertThat(causes).containsOnly(LOST_HISTORY);
  }

  private static Game.Builder<Push> game() {
    return Game.builder("yard", Push.class).entity(Runner.class, () -> ReportedGame::walk);
  }

  private static Runner follow(Runner runner, Push push, Step step) {
    Runner next = ReportedGame.walk(runner, push, step);
    for (Entity<Runner> other : step.entities(Runner.class)) {
      next = next.moved((other.state().position().x() - runner.position().x()) * step.dt(), 0);
    }
    return next;
  }

  private void loseInputs() {
    for (int outage = 0; outage < 5; outage++) {
      client.link().cut(Direction.UP, ofMillis(300));
      match.run(ofMillis(1017));
    }
  }

  private void startAtRest(long seed) {
    start(ReportedGame.server(), seed);
    client.hold(new Push(0, 0));
    match.run(ofSeconds(1));
  }

  private void start(GameServerBuilder<Push> server, long seed) {
    join(server, seed);
    match.run(ofSeconds(2));
    causes.clear();
  }

  private void join(GameServerBuilder<Push> server, long seed) {
    match = Match.start(server, seed);
    client =
        match.join(
            GameClient.builder(server.game())
                .onTick(tick -> tick.corrections().forEach(each -> causes.add(each.cause()))),
            ReportedGame.ROUTE);
    client.play(ReportedGame.WEAVE);
  }
}
