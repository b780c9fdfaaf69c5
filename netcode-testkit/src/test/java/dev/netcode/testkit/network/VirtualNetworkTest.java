package dev.netcode.testkit.network;

import static dev.netcode.testkit.network.Direction.DOWN;
import static dev.netcode.testkit.network.Direction.UP;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VirtualNetworkTest {
  private final Pair pair = Pair.connected();

  @ParameterizedTest
  @ValueSource(longs = {0, -5_000_000_000L, Long.MAX_VALUE - 1_000})
  void arrivalsAreStampedOnTheReceiversClockHoweverLateThePoll(long origin) {
    pair.client.clock().set(origin);
    pair.client.clock().setDrift(0.5);
    pair.network.server().clock().set(7);
    pair.sendBothWays(1);
    pair.run(3_000);
    assertThat(pair.atClient.arrivals).containsExactly(origin + 75_000_000);
    assertThat(pair.atServer.arrivals).containsExactly(50_000_007L);
  }

  @Test
  void waitingReachesTheDeadlineAtAnyDrift() {
    SplittableRandom random = new SplittableRandom(1);
    pair.client.clock().set(Long.MAX_VALUE - 1_000_000_000);
    for (int i = 0; i < 1_000; i++) {
      long deadline = pair.network.server().nanoTime() + random.nextLong(1, 50_000_000);
      pair.network.server().clock().setDrift(random.nextDouble(-0.9, 2));
      pair.network.server().waitUntil(deadline);
      assertThat(pair.network.server().nanoTime() - deadline).isBetween(0L, 5L);
    }
  }

  @Test
  void datagramsAreCopiedAndLeaveOnlyOnAFlush() {
    byte[] buffer = ReceivedLog.numbered(1);
    pair.client.send(buffer, 4);
    buffer[3] = 2;
    pair.run(500);
    assertThat(pair.atServer.numbers).isEmpty();
    pair.client.flush();
    pair.run(50);
    assertThat(pair.atServer.numbers).containsExactly(1);
  }

  @Test
  void refusesAnOversizePayloadOrCredential() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> pair.network.connect(Route.LAN, new byte[1_025]))
        .withMessageContaining("1024");
    pair.client.send(new byte[1_176], 1_176);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> pair.connection.send(new byte[1_177], 1_177))
        .withMessageContaining("1176");
  }

  @Test
  void aFullInboxDropsTheOldest() {
    IntStream.range(0, 1_030).forEach(pair::sendBothWays);
    pair.run(50);
    assertThat(pair.atClient.numbers).hasSize(1_024).startsWith(6).isEqualTo(pair.atServer.numbers);
    assertThat(pair.client.drops()).containsValue(6L).isEqualTo(pair.network.server().drops());
  }

  @Test
  void dropsChosenDatagramsAndCountsThem() {
    pair.client.dropNext(UP, 2);
    pair.client.dropIf(
        (direction, index, bytes) -> direction == DOWN && (index == 1 || bytes[3] == 3));
    IntStream.range(0, 4).forEach(pair::sendBothWays);
    pair.client.stopDropping();
    pair.sendBothWays(3);
    pair.run(50);
    assertThat(pair.atServer.numbers).containsExactly(2, 3, 3);
    assertThat(pair.atClient.numbers).containsExactly(0, 2, 3);
    assertThat(pair.client.traffic(UP)).isEqualTo(new Traffic(5, 20, 5 * 56, 2));
  }

  @Test
  void cutsOneDirectionAndChangesTheRoute() {
    pair.client.cut(UP, ofMillis(100));
    pair.sendBothWays(1);
    pair.run(100);
    pair.client.setRoute(Route.PERFECT.withDuplication(1));
    pair.sendBothWays(2);
    pair.client.inject(DOWN, ReceivedLog.numbered(9));
    pair.run(0);
    assertThat(pair.atServer.numbers).containsExactly(2, 2);
    assertThat(pair.atClient.numbers).containsExactly(1, 9, 2, 2);
  }

  @Test
  void anObserverSeesWhatIsDeliveredAndOneSeedGivesOneRun() {
    for (int seed = 0; seed < 20; seed++) {
      assertThat(observedRun(seed))
          .isEqualTo(observedRun(seed))
          .isNotEqualTo(observedRun(seed + 1));
    }
  }

  private static List<Long> observedRun(long seed) {
    Pair pair = new Pair(seed, Route.LTE.withLoss(0.1).withReordering(0.1).withDuplication(0.1));
    pair.network.server().clock().set(0);
    List<Long> observed = new ArrayList<>();
    pair.client.observe(
        datagram -> {
          if (datagram.direction() == UP && !datagram.isLost()) {
            for (int copies = datagram.isDuplicated() ? 2 : 1; copies > 0; copies--) {
              observed.add(datagram.arrivalNanos().orElseThrow());
            }
          }
        });
    pair.run(5_000);
    for (int number = 0; number < 100; number++) {
      pair.sendBothWays(number);
      pair.run(16);
    }
    pair.run(1_000);
    assertThat(pair.atServer.arrivals).isEqualTo(observed.stream().sorted().toList());
    return observed;
  }
}
