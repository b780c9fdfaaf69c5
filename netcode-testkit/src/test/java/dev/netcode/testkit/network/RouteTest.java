package dev.netcode.testkit.network;

import static dev.netcode.testkit.network.Link.PERFECT;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class RouteTest {
  @Test
  void splitsDurationsButNotShares() {
    assertThat(
            Route.roundTrip(ofMillis(150))
                .withJitter(ofMillis(30))
                .withLoss(0.1)
                .withReordering(0.05))
        .hasToString("each way: 75 ms latency, 15 ms jitter, 10% loss, 5% reordered by 50 ms");
  }

  @Test
  void aChangeLeavesTheOriginalAndTheOtherDirection() {
    assertThat(Route.PERFECT.withDown(link -> link.withOutage(ofMillis(500), ofMillis(20))))
        .hasToString("up: perfect; down: 20 ms outage at 500 ms");
    assertThat(PERFECT).hasToString("perfect");
  }

  @Test
  void findsPresetsHoweverTheyAreTyped() {
    assertThat(Route.PRESET_NAMES.stream().map(Route::preset))
        .containsExactly(Route.LAN, Route.BROADBAND, Route.WIFI, Route.LTE, Route.SATELLITE);
    assertThat(Route.preset(" WIFI ")).isSameAs(Route.WIFI);
  }

  @Test
  void senselessValuesNameTheFix() {
    assertRefused(() -> Route.preset("5g"), "LAN, broadband, Wi-Fi, LTE, satellite");
    assertRefused(() -> PERFECT.withLoss(10), "0.1 for 10%");
    assertRefused(() -> PERFECT.withDuplication(Double.NaN), "from 0 to 1");
    assertRefused(() -> Route.roundTrip(ofMillis(-1)), "from zero");
    assertRefused(() -> PERFECT.withLatency(Duration.ofSeconds(Long.MAX_VALUE)), "365 days");
    assertRefused(() -> PERFECT.withBurstLoss(0.9, 2), "lengthen them");
    assertRefused(() -> PERFECT.withBurstLoss(0.1, 0.5), "1 datagram or more");
    assertRefused(() -> PERFECT.withBandwidth(10, 9_000), "bits a second");
    assertRefused(() -> PERFECT.withBandwidth(64_000, 10), "at least 1,500");
    assertRefused(() -> PERFECT.withOutage(ofMillis(1), Duration.ZERO), "longer");
  }

  private static void assertRefused(ThrowingCallable call, String fix) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(fix);
  }
}
