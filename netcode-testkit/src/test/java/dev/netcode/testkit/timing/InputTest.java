package dev.netcode.testkit.timing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.timing.LinkCourse.Shot;
import dev.netcode.testkit.timing.LinkCourse.Stick;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the server simulates, given what the player did. */
class InputTest {
  private static final Stick JUMP_RIGHT = new Stick(1, 0, true, false);

  @ParameterizedTest
  @ValueSource(ints = {20, 100, 240, 400})
  void aPressBeforeALongFrameHappensOnceThoughEveryPacketComesTwice(int frameMillis) {
    for (int seed = 0; seed < 6; seed++) {
      Route route = LinkCourse.ROUTE.withDuplication(1);
      try (LinkCourse course =
          new LinkCourse(LinkCourse.server(60), UnaryOperator.identity(), route, seed)) {
        course.client.frameRate(100).hold(LinkCourse.RIGHT);
        course.settle().match.run(ofMillis(3L * seed));
        course.tap(JUMP_RIGHT, LinkCourse.RIGHT);
        course.nextFrame();
        course.client.stall(ofMillis(frameMillis));
        List<Shot> film = course.film(ofSeconds(2));

        assertThat(course.taken).filteredOn(Stick::jump).hasSize(1);
        assertThat(film).allMatch(shot -> shot.simulated().jumps() <= 1);
        assertThat(course.own().simulated().jumps()).isOne();
        if (frameMillis < 250) {
          assertThat(course.taken).extracting(Stick::right).containsOnly(1f);
          assertThat(LinkCourse.speeds(film, shot -> shot.drawn().position().x()))
              .allSatisfy(speed -> assertThat(speed).isCloseTo(LinkCourse.SPEED, within(0.3)));
        }
        course.assertEndsEqual();
      }
    }
  }

  @Test
  void aPressInAnyFrameBetweenTwoTicksLandsOnceInTheNextTick() {
    try (LinkCourse course =
        new LinkCourse(LinkCourse.server(30), UnaryOperator.identity(), LinkCourse.ROUTE, 1)) {
      course.client.frameRate(240);
      course.settle();
      for (int press = 1; press <= 16; press++) {
        long tick = course.client.game().tick();
        course.tap(JUMP_RIGHT, LinkCourse.RIGHT);
        course.match.runUntil(() -> course.client.game().tick() > tick, ofMillis(40));
        assertThat(course.own().simulated().jumps()).isEqualTo(press);
        course.match.runUntil(() -> course.match.world().tick() > tick, ofMillis(200));
        assertThat(course.player().input(Stick.class).jump()).isTrue();
        assertThat(course.runner().state().jumps()).isEqualTo(press);
        course.match.run(ofNanos(press * 1_000_000_000L / 240));
      }
      assertThat(course.stats().corrections()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {600, 2_000, 12_000})
  void heldInputTurnsNeutralAfterAQuarterSecondAndNoPressRepeats(int cutMillis) {
    try (LinkCourse course = new LinkCourse(Route.PERFECT)) {
      course.client.hold(new Stick(1, 90, false, false));
      course.settle().tap(new Stick(1, 90, true, false), new Stick(1, 90, false, false));
      course.match.runUntil(() -> course.own().simulated().jumps() == 1, ofMillis(50));
      course.client.hold(new Stick(0, 90, false, false));
      course.client.link().cut(Direction.UP, ofMillis(cutMillis));
      course.match.runUntil(() -> course.runner().state().jumps() == 1, ofMillis(50));
      course.film(ofMillis(cutMillis + 500));

      assertThat(course.taken.subList(0, 15)).containsOnly(new Stick(1, 90, false, false));
      assertThat(course.taken.subList(15, course.taken.size()))
          .containsOnly(new Stick(0, 90, false, false));
      course.assertInControl();
    }
  }

  @ParameterizedTest
  @CsvSource({"30, 1", "120, 1", "230, 1", "400, 0", "2000, 0"})
  void aPressThatIsUpTo250MillisecondsLateHappensOnce(int cutMillis, int jumps) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE.withDuplication(0.5))) {
      course.settle().client.link().cut(Direction.UP, ofMillis(cutMillis));
      course.tap(new Stick(0, 45, true, false), LinkCourse.IDLE);
      course.film(ofMillis(cutMillis + 1_000));

      assertThat(course.taken)
          .filteredOn(Stick::jump)
          .hasSize(jumps)
          .allMatch(stick -> stick.yaw() == 45);
      course.assertEndsEqual();
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 3, 4, 5, 10})
  void aClientThrottledToAFewFramesASecondStillPlays(double framesPerSecond) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.settle().client.frameRate(framesPerSecond).hold(LinkCourse.RIGHT);
      course.settle().tap(JUMP_RIGHT, LinkCourse.RIGHT);
      course.film(ofSeconds(4));

      assertThat(course.taken).filteredOn(Stick::jump).hasSize(1);
      assertThat(course.taken).filteredOn(stick -> stick.right() == 1).hasSizeGreaterThan(60);
    }
  }

  @Test
  void everyPressHappensOnceOnABadLink() {
    Route route =
        Route.roundTrip(ofMillis(150)).withJitter(ofMillis(40)).withLoss(0.2).withReordering(0.1);
    for (int seed = 0; seed < 4; seed++) {
      try (LinkCourse course =
          new LinkCourse(LinkCourse.server(60), UnaryOperator.identity(), route, seed)) {
        course.settle().client.frameRate(144);
        Random random = new Random(seed);
        for (int press = 0; press < 100; press++) {
          course.tap(JUMP_RIGHT, LinkCourse.RIGHT);
          course.match.run(ofMillis(10 + random.nextInt(200)));
        }
        course.assertEndsEqual();

        assertThat(course.runner().state().jumps()).isEqualTo(100);
      }
    }
  }

  @Test
  void aGameDrawsItsOwnAimAtFrameRateAndAShotGoesWhereItWasDrawn() {
    try (LinkCourse course =
        new LinkCourse(LinkCourse.server(30), UnaryOperator.identity(), LinkCourse.ROUTE, 1)) {
      course.settle().client.frameRate(240);
      List<Float> cameraYaws = new ArrayList<>();
      course.client.play(
          (view, seconds) -> {
            cameraYaws.add(0.3f * (float) cameraYaws.size());
            return new Stick(0, LinkCourse.last(cameraYaws), cameraYaws.size() % 25 == 0, false);
          });
      course.film(ofSeconds(2));

      List<Stick> shots = course.taken.stream().filter(Stick::jump).toList();
      assertThat(shots).hasSizeGreaterThan(15);
      for (int shot = 0; shot < shots.size(); shot++) {
        assertThat(shots.get(shot).yaw()).isCloseTo(cameraYaws.get(25 * shot + 24), within(0.01f));
      }
      assertThat(course.stats().corrections()).isZero();
    }
  }
}
