package dev.netcode.testkit.timing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.report.TickReport;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Bot;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import dev.netcode.testkit.network.Datagram;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Link;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.timing.LinkCourse.Shot;
import dev.netcode.testkit.timing.LinkCourse.Stick;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Origins, drift, phases and wrapping counters. */
class ClocksTest {
  @ParameterizedTest
  @ValueSource(ints = {16, 17, 24, 31, 32, 33, 38})
  void playGoesOnAcrossAPowerOfTwoOfTicks(int bits) {
    GameServerBuilder<Stick> server = LinkCourse.server(60).firstTick((1L << bits) - 300);
    try (LinkCourse course =
        new LinkCourse(server, UnaryOperator.identity(), LinkCourse.ROUTE, bits)) {
      course.client.play(LinkCourse.weaving());
      List<Shot> film = course.settle().film(ofSeconds(2));

      assertThat(course.reports).extracting(TickReport::inputTick).contains(1L << bits);
      assertThat(LinkCourse.speeds(film, shot -> shot.crate().position().x()))
          .allSatisfy(speed -> assertThat(speed).isCloseTo(LinkCourse.SPEED, within(0.3)));
      assertUndisturbed(course);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {127, 512, 40_000})
  void aCrateThatRestedMovesWithTheUsualDelay(int restTicks) {
    GameServerBuilder<Stick> server = LinkCourse.server(60).firstTick((1L << 17) - 300);
    try (LinkCourse course =
        new LinkCourse(server, UnaryOperator.identity(), LinkCourse.ROUTE, 1)) {
      course.crate.set(course.crate.state().at(0));
      course.settle().match.run(ofMillis(1000L * restTicks / 60));
      long startTick = course.match.world().tick();
      course.crate.set(course.crate.state().at(LinkCourse.SPEED));

      for (Shot shot : course.film(ofSeconds(1))) {
        double expected = Math.max(0, shot.viewTick() - (double) startTick) * LinkCourse.SPEED / 60;
        // A start between two snapshots is spread over both of their ticks.
        assertThat((double) shot.crate().position().x()).isCloseTo(expected, within(0.051));
      }
      course.assertUsualDelays();
      assertUndisturbed(course);
    }
  }

  @Test
  void driftEitherWayMakesNoInputLateAndNeverTurnsTimeBack() {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      double[] viewTick = {Double.NEGATIVE_INFINITY};
      int[] stepsBack = {0};
      Bot<Stick> weaving = LinkCourse.weaving();
      course.client.play(
          (view, seconds) -> {
            stepsBack[0] += seconds > 1 && view.viewTick() <= viewTick[0] ? 1 : 0;
            viewTick[0] = view.viewTick();
            return weaving.play(view, seconds);
          });
      for (double drift : new double[] {0.005, -0.005}) {
        course.client.link().clock().setDrift(drift);
        course.match.run(ofMinutes(37));
        course.assertUsualDelays();
      }

      // Long enough for the datagrams' sequence numbers to wrap, too.
      assertThat(course.client.link().traffic(Direction.UP).datagrams()).isGreaterThan(1 << 18);
      assertThat(stepsBack[0]).isZero();
      assertUndisturbed(course);
    }
  }

  @Test
  void theOriginsOfTheClocksMakeNoDifference() {
    long[] origins = {0, -2_000_000_000L, Long.MIN_VALUE, Long.MAX_VALUE - 2_000_000_000L};
    List<Shot> expected = filmWithOrigins(0, 0);

    assertThat(expected).hasSizeGreaterThan(200);
    for (long server : origins) {
      for (long client : origins) {
        assertThat(filmWithOrigins(server, client)).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {15, 30, 60, 128})
  void withNoLatencyNoPhaseOrFrameRateMakesAnInputLate(int tickRate) {
    GameServerBuilder<Stick> server = LinkCourse.server(tickRate);
    for (double framesPerSecond : new double[] {15, tickRate, 59.94, 144}) {
      for (int phase = 0; phase < 8; phase++) {
        try (LinkCourse course =
            new LinkCourse(server, UnaryOperator.identity(), Route.PERFECT, phase)) {
          long firstFrameNanos = 1_000_000_000L + phase * 125_000_000L / tickRate;
          course.client.frameRate(framesPerSecond).stall(ofNanos(firstFrameNanos));
          course.client.play(LinkCourse.weaving());
          course.match.run(ofSeconds(6));

          assertThat(course.player().stats().inputsOnTime()).isGreaterThan(4L * tickRate);
          assertUndisturbed(course);
        }
      }
    }
  }

  @Test
  void unevenFramesAndRareSchedulingNoiseMakeNoInputLate() {
    try (LinkCourse course = new LinkCourse(Route.LAN.withUp(ClocksTest::noisy))) {
      Random random = new Random(1);
      Bot<Stick> weaving = LinkCourse.weaving();
      course.client.play(
          (view, seconds) -> {
            course.client.frameRate(100 + 60 * random.nextDouble());
            return weaving.play(view, seconds);
          });
      course.match.run(ofMinutes(1));

      assertUndisturbed(course);
    }
  }

  @Test
  void aFreshServerIsJoinedAsByANewClientDespiteLatePacketsFromTheLast() {
    GameServerBuilder<Stick> server = LinkCourse.server(60);
    GameClientBuilder<Stick> reused = GameClient.builder(server.game());
    List<Datagram> stragglers = new ArrayList<>();
    try (LinkCourse old =
        new LinkCourse(server.copy().firstTick(500_000), fresh -> reused, LinkCourse.ROUTE, 1)) {
      old.match.run(ofSeconds(10));
      old.client.link().observe(stragglers::add);
      old.match.run(ofMillis(100));
    }
    stragglers.removeIf(datagram -> datagram.direction() == Direction.UP);
    try (LinkCourse next = new LinkCourse(server, fresh -> reused.copy(), LinkCourse.ROUTE, 1);
        LinkCourse control = new LinkCourse(LinkCourse.ROUTE)) {
      for (int round = 0; round < 5; round++) {
        assertThat(next.film(ofMillis(300))).isEqualTo(control.film(ofMillis(300)));
        stragglers.forEach(late -> next.client.link().inject(Direction.DOWN, late.bytes()));
      }
      next.assertInControl();

      assertThat(next.client.game().tick()).isLessThan(300);
      assertThat(next.stats().malformedDatagrams()).isEqualTo(5L * stragglers.size()).isPositive();
    }
  }

  private static Link noisy(Link link) {
    return link.withReordering(0.002, ofMillis(5));
  }

  private static List<Shot> filmWithOrigins(long serverNanos, long clientNanos) {
    MatchObserver<Stick> origins =
        new MatchObserver<>() {
          @Override
          public void serverStarting(Match<Stick> match, GameServerBuilder<Stick> server) {
            match.network().server().clock().set(serverNanos);
          }

          @Override
          public void clientJoining(MatchClient<Stick> client, GameClientBuilder<Stick> builder) {
            client.link().clock().set(clientNanos);
          }
        };
    // Loss and jitter bring in the timeouts, the budget and smoothing.
    Route route = Route.LTE.withLoss(0.1).withOutage(ofMillis(1700), ofMillis(400));
    Match.Builder<Stick> setUp = Match.builder(LinkCourse.server(60)).observe(origins);
    try (LinkCourse course = new LinkCourse(setUp, UnaryOperator.identity(), route)) {
      course.client.play(LinkCourse.weaving());
      return course.film(ofSeconds(5));
    }
  }

  private static void assertUndisturbed(LinkCourse course) {
    assertThat(course.player().stats().inputsMissed()).as("late inputs").isZero();
    assertThat(course.stats().corrections()).as("corrections").isZero();
    assertThat(course.stats().resets()).as("resets").isZero();
  }
}
