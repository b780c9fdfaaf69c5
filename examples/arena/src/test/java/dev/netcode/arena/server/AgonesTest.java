package dev.netcode.arena.server;

import static dev.netcode.arena.server.StandInSidecar.PATCH_COUNTER;
import static dev.netcode.arena.server.StandInSidecar.READ_COUNTER;
import static dev.netcode.arena.server.StandInSidecar.WATCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.netcode.arena.rules.Rules;
import dev.netcode.server.GameHost;
import dev.netcode.server.HostedMatch;
import dev.netcode.transport.LocalServer;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(20)
class AgonesTest {
  private static final Duration PERIOD = Duration.ofMillis(5);
  private static final Duration SHORT = Duration.ofMillis(150);
  private static final Duration LONG = Duration.ofHours(1);

  private final GameHost host =
      GameHost.builder().maxMatches(4).build(LocalServer.offline(System::nanoTime));
  private volatile boolean ticking = true;
  private StandInSidecar sidecar;
  private Agones agones;

  @BeforeEach
  void reservePort() throws IOException {
    sidecar = new StandInSidecar();
  }

  @AfterEach
  void stop() throws IOException {
    sidecar.fail();
    if (agones != null) {
      agones.stop(Duration.ZERO);
    }
    sidecar.close();
    assertThat(sidecar.refused()).isEmpty();
  }

  @Test
  void aSidecarThatStartsLateAndFailsHearsThePinAndThenReadyOnce() throws Exception {
    sidecar.fail("PUT /metadata/annotation", READ_COUNTER);
    start(LONG);
    Thread.sleep(100);
    sidecar.listen();
    awaitReports(2);
    assertThat(sidecar.calls("POST /ready")).isZero();

    sidecar.fail("POST /ready", READ_COUNTER);
    await(() -> sidecar.calls("POST /ready") > 0);
    sidecar.fail(READ_COUNTER);
    await(() -> sidecar.state().equals("Ready"));
    int readyCalls = sidecar.calls("POST /ready");
    awaitReports(2);

    assertThat(sidecar.calls("POST /ready")).isEqualTo(readyCalls);
    assertThat(sidecar.pin()).isEqualTo("the+pin=");
  }

  @Test
  void healthAndReadyAreSentOnlyWhileTheHostTicks() throws Exception {
    ticking = false;
    sidecar.listen();
    start(LONG);
    awaitReports(2);
    assertThat(sidecar.calls("POST /health") + sidecar.calls("POST /ready")).isZero();

    ticking = true;
    await(() -> sidecar.state().equals("Ready"));
    ticking = false;
    awaitReports(1);
    int pings = sidecar.calls("POST /health");
    awaitReports(2);
    assertThat(sidecar.calls("POST /health")).isPositive().isEqualTo(pings);
  }

  @Test
  void anAllocationHoldsOneSlotUntilItsMatchEndsEvenIfItRacesWithAnUpdate() throws Exception {
    startReady(LONG);
    sidecar.allocate();
    awaitReports(2);
    assertThat(sidecar.freeSlots()).isEqualTo(3);
    HostedMatch match = host.open("red", Rules.server());
    awaitReports(2);
    assertThat(sidecar.freeSlots()).isEqualTo(3);

    sidecar.allocateBeforeNextPatch();
    match.close();
    await(() -> !match.isOpen());
    awaitReports(3);
    assertThat(sidecar.freeSlots()).isEqualTo(3);
  }

  @Test
  void aSlotThatNobodyClaimsIsFreedAlsoAfterFailedUpdates() throws Exception {
    startReady(SHORT);
    host.open("red", Rules.server());
    await(() -> sidecar.freeSlots() == 3);
    sidecar.fail(PATCH_COUNTER);
    int patches = sidecar.calls(PATCH_COUNTER);
    sidecar.allocate();
    await(() -> sidecar.calls(PATCH_COUNTER) > patches);
    sidecar.fail();

    await(() -> sidecar.freeSlots() == 3);
    assertThat(host.isDraining()).as("a host with a match").isFalse();
  }

  @Test
  void anAllocatedServerThatNobodyJoinsShutsDownAndWaitsForSigterm() throws Exception {
    startReady(SHORT);
    FutureTask<Boolean> main =
        new FutureTask<>(
            () -> {
              agones.awaitSigterm();
              return true;
            });
    new Thread(main).start();
    Thread.sleep(2 * SHORT.toMillis());
    assertThat(host.isDraining()).as("before it is allocated").isFalse();

    sidecar.fail(WATCH, "POST /shutdown");
    sidecar.dropWatches();
    sidecar.allocate();
    await(() -> sidecar.calls(WATCH) > 2);
    sidecar.fail("POST /shutdown");
    await(() -> sidecar.calls("POST /shutdown") > 0);
    sidecar.fail();
    await(() -> sidecar.state().equals("Shutdown"));
    assertThat(sidecar.freeSlots()).isZero();
    Thread.sleep(50);
    assertThat(main).isNotDone();

    agones.stop(LONG);
    assertThat(main.get()).isTrue();
  }

  @Test
  void eachAllocationStartsTheWaitForPlayersAgain() throws Exception {
    startReady(Duration.ofMillis(500));
    for (int left = 8; left > 0; left--) {
      sidecar.allocate();
      Thread.sleep(100);
    }
    assertThat(host.isDraining()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "65536", "http", "9358/ready"})
  void anythingButAPortIsRefused(String port) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Agones(port, host, "", () -> true, PERIOD, LONG))
        .withMessageContaining("AGONES_SDK_HTTP_PORT");
  }

  private void start(Duration joinWait) {
    agones = new Agones(sidecar.port(), host, "the+pin=", () -> ticking, PERIOD, joinWait);
    agones.startReporting();
  }

  private void startReady(Duration joinWait) throws Exception {
    sidecar.listen();
    start(joinWait);
    await(() -> sidecar.state().equals("Ready") && sidecar.freeSlots() == 4);
  }

  private void awaitReports(int more) throws InterruptedException {
    int target = sidecar.calls(READ_COUNTER) + more;
    await(() -> sidecar.calls(READ_COUNTER) >= target);
  }

  private void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      host.update();
      Thread.sleep(2);
    }
  }
}
