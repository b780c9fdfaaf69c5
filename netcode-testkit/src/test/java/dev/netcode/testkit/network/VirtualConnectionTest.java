package dev.netcode.testkit.network;

import static dev.netcode.transport.ConnectionState.CLOSED;
import static dev.netcode.transport.ConnectionState.CONNECTED;
import static dev.netcode.transport.ConnectionState.CONNECTING;
import static dev.netcode.transport.ConnectionState.RECONNECTING;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import org.junit.jupiter.api.Test;

class VirtualConnectionTest {
  @Test
  void connectingTakesThreeRoundTripsAsOverUdp() {
    Pair pair = new Pair(1, Route.roundTrip(ofMillis(100)));
    pair.run(249);
    assertThat(pair.connection).isNull();
    pair.run(50);
    assertThat(pair.connection.credential()).containsExactly(7);
    assertThat(pair.client.state()).isEqualTo(CONNECTING);
    pair.run(1);
    assertThat(pair.client.state()).isEqualTo(CONNECTED);
  }

  @Test
  void connectsThroughHeavyLoss() {
    for (int seed = 0; seed < 200; seed++) {
      Pair pair = new Pair(seed, Route.roundTrip(ofMillis(150)).withLoss(0.3));
      pair.run(9_000);
      assertThat(pair.client.state()).as("seed %d", seed).isEqualTo(CONNECTED);
    }
  }

  @Test
  void givesUpOnAClosedServer() {
    Pair pair = new Pair(1, Route.LAN);
    pair.network.server().close();
    pair.run(9_999);
    assertThat(pair.client.state()).isEqualTo(CONNECTING);
    pair.run(301); // The client notices at its next retry.
    assertThat(pair.atClient.closes)
        .extracting(Disconnect::reason)
        .containsExactly(Reason.TIMED_OUT);
    assertThat(pair.connection).isNull();
  }

  @Test
  void aCloseFollowsTheLastDatagramAndCarriesItsReason() {
    Pair pair = Pair.connected();
    Disconnect why = new Disconnect(Reason.KICKED, "idle");
    pair.client.inject(Direction.UP, ReceivedLog.numbered(1));
    pair.connection.send(ReceivedLog.numbered(5), 4);
    pair.connection.close(why);
    pair.run(49);
    assertThat(pair.client.state()).isEqualTo(CONNECTED);
    pair.run(1);
    assertThat(pair.atClient.numbers).containsExactly(5);
    pair.run(60_000);
    assertThat(pair.atClient.closes).containsExactly(why);
    assertThat(pair.atServer.numbers).isEmpty();
    assertThat(pair.atServer.closes).isEmpty();
  }

  @Test
  void aLostCloseIsRepeatedForAWhile() {
    Pair brief = Pair.connected();
    brief.client.cut(ofSeconds(1));
    brief.client.close();
    brief.run(1_300);
    assertThat(brief.atServer.closes).extracting(Disconnect::reason).containsExactly(Reason.LEFT);

    Pair lasting = Pair.connected();
    lasting.client.cut(ofSeconds(4));
    lasting.client.close();
    lasting.run(31_000);
    assertThat(lasting.atServer.closes)
        .extracting(Disconnect::reason)
        .containsExactly(Reason.TIMED_OUT);
  }

  @Test
  void anEndpointThatStopsPollingStaysConnected() {
    Pair pair = Pair.connected();
    pair.run(600_000);
    assertThat(pair.client.state()).isEqualTo(CONNECTED);
    assertThat(pair.connection.state()).isEqualTo(CONNECTED);
  }

  @Test
  void droppingEveryPayloadDoesNotTimeTheConnectionOut() {
    Pair pair = Pair.connected();
    pair.client.dropIf((direction, index, bytes) -> true);
    for (int number = 0; number < 200; number++) {
      pair.sendBothWays(number);
      pair.run(100);
      assertThat(pair.client.state()).isEqualTo(CONNECTED);
    }
  }

  @Test
  void aSilentLinkReconnectsAndResumes() {
    Pair pair = Pair.connected();
    pair.client.cut(ofSeconds(15));
    pair.run(9_400);
    assertThat(pair.client.state()).isEqualTo(CONNECTED);
    pair.run(1_200);
    assertThat(pair.client.state()).isEqualTo(RECONNECTING);
    assertThat(pair.connection.state()).isEqualTo(RECONNECTING);
    pair.sendBothWays(1);
    assertThat(pair.client.traffic(Direction.UP)).isEqualTo(Traffic.NONE);
    pair.run(5_200);
    pair.sendBothWays(2);
    pair.run(50);
    assertThat(pair.atServer.numbers).containsExactly(2);
    assertThat(pair.atClient.numbers).containsExactly(2);
  }

  @Test
  void aVanishedClientTimesOut() {
    Pair pair = Pair.connected();
    pair.client.vanish();
    pair.run(29_400);
    assertThat(pair.connection.state()).isEqualTo(RECONNECTING);
    pair.run(1_200);
    assertThat(pair.atServer.closes)
        .extracting(Disconnect::reason)
        .containsExactly(Reason.TIMED_OUT);
    assertThat(pair.atClient.closes).isEmpty();
  }

  @Test
  void timeoutsAreConfigurable() {
    Pair pair = Pair.connected();
    pair.network.setTimeouts(ofSeconds(1), ofSeconds(2));
    pair.network.server().vanish();
    pair.run(2_400);
    assertThat(pair.client.state()).isEqualTo(RECONNECTING);
    pair.run(700);
    assertThat(pair.client.state()).isEqualTo(CLOSED);
  }
}
