package dev.netcode.udp;

import static dev.netcode.transport.ConnectionState.CLOSED;
import static dev.netcode.transport.ConnectionState.CONNECTED;
import static dev.netcode.transport.ConnectionState.CONNECTING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.Loopback.Client;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.util.LeakPresenceDetector;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The public API as a game uses it, with each end on its own thread. */
@ExtendWith(LeakCheck.class)
class ConnectTest {
  @Test
  void presentsACredentialAndLeavesAfterItsLastDatagram() {
    try (Loopback net = new Loopback()) {
      String typedPin =
          " " + net.server.fingerprint().toUpperCase(Locale.ROOT).replaceAll("..\\B", "$0:") + "\n";
      Client client = net.join(net.client().pin(typedPin).credential("é".repeat(512)));
      Loopback.Accepted peer = net.accepted.get(0);
      assertThat(peer.connection().credential()).asString(UTF_8).isEqualTo("é".repeat(512));
      assertThat(peer.connection().address()).startsWith("127.0.0.1:");

      client.udp().send("bye".getBytes(UTF_8), 3);
      client.udp().close();
      net.await(() -> peer.connection().state() == CLOSED);
      assertThat(peer.inbox().texts).containsExactly("bye");
      assertThat(peer.inbox().reasons()).containsExactly(Reason.LEFT);
      assertThat(client.inbox().ends).isEmpty();
    }
  }

  @Test
  void survivesAGameThreadThatStallsPastTheTimeout() throws InterruptedException {
    Duration timeout = Duration.ofSeconds(1);
    try (Loopback net =
        new Loopback(
            UdpServer.builder(Loopback.ANY_PORT).timeout(timeout).resumeGrace(Duration.ZERO))) {
      Client client = net.join(net.client().timeout(timeout).resumeGrace(Duration.ZERO));
      Thread.sleep(1_300);
      net.exchange(client, 0);
      assertThat(client.udp().state()).isEqualTo(CONNECTED);
    }
  }

  @Test
  void closesOnAnInterruptedThreadAndBeforeItHasConnected() {
    try (Loopback net = new Loopback()) {
      Client early = net.start(net.client());
      early.udp().close();
      assertThat(early.udp().state()).isEqualTo(CLOSED);
      net.join(net.client());
      Thread.currentThread().interrupt();
    }
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void reportsAnUnknownHost() {
    try (Loopback net = new Loopback()) {
      Client client =
          net.start(
              new UdpClient.Builder(
                  () -> {
                    throw new UnknownHostException("nowhere");
                  }));
      net.await(() -> client.udp().state() == CLOSED);
      assertThat(client.inbox().ends)
          .containsExactly(
              new Disconnect(
                  Reason.UNKNOWN_HOST,
                  "Cannot resolve nowhere. Check the name, and give the port apart from it"));
    }
  }

  @Test
  void aLookupThatHangsBlocksNothingAndTimesOut() {
    CompletableFuture<Void> answered = new CompletableFuture<>();
    try (Loopback net = new Loopback()) {
      var hanging =
          new UdpClient.Builder(
              () -> answered.thenApply(none -> List.of(net.server.address())).join());
      Client client = net.start(hanging.timeout(Duration.ofMillis(100)));
      assertThat(client.udp().state()).isEqualTo(CONNECTING);
      net.await(() -> client.udp().state() == CLOSED);
      answered.complete(null);
      net.join(net.client());

      assertThat(client.inbox().reasons()).containsExactly(Reason.UNKNOWN_HOST);
      assertThat(net.accepted).hasSize(1);
    }
  }

  @Test
  void reportsALocalPortInUse() {
    try (Loopback net = new Loopback()) {
      Client client = net.start(net.client().localAddress(net.server.address()));
      net.await(() -> client.udp().state() == CLOSED);
      assertThat(client.inbox().reasons()).containsExactly(Reason.ERROR);
      assertThat(client.inbox().ends.get(0).detail()).contains("Cannot bind");
    }
  }

  @Test
  void namesTheFixForBadSettings() {
    try (Loopback net = new Loopback()) {
      String pin = net.server.fingerprint();
      assertThatThrownBy(net.client().credential("secret")::connect).hasMessageContaining("pin(");
      assertThatThrownBy(net.client().pin(pin).credential(new byte[1025])::connect)
          .hasMessageContaining("1024");
      assertThatThrownBy(() -> net.client().pin(pin.substring(1))).hasMessageContaining("has 63");
      assertThatThrownBy(net.client().timeout(Duration.ZERO)::connect)
          .hasMessageContaining("timeout");
      assertThatThrownBy(() -> UdpClient.connect("localhost", 0)).hasMessageContaining("port()");
      assertThatThrownBy(UdpServer.builder(Loopback.ANY_PORT).maxConnections(0)::bind)
          .hasMessageContaining("maxConnections");
    }
  }

  @Test
  void theLeakCheckNoticesOneBuffer() {
    ByteBuf leaked = ByteBufAllocator.DEFAULT.directBuffer(1);
    assertThatThrownBy(LeakPresenceDetector::check).hasMessageContaining("leak");
    assertThat(leaked.refCnt()).isOne();
  }
}
