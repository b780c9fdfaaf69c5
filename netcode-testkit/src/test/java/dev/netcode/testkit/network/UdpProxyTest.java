package dev.netcode.testkit.network;

import static dev.netcode.testkit.network.Direction.DOWN;
import static dev.netcode.testkit.network.Direction.UP;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class UdpProxyTest {
  private DatagramSocket server;
  private DatagramSocket first;
  private DatagramSocket second;
  private UdpProxy.Builder builder;

  @BeforeEach
  void openSockets() throws IOException {
    server = socket();
    first = socket();
    second = socket();
    builder = UdpProxy.to(address(server));
  }

  @AfterEach
  void closeSockets() {
    server.close();
    first.close();
    second.close();
  }

  @Test
  void eachClientGetsItsOwnRepliesWholeAndDelayed() throws IOException {
    try (UdpProxy proxy = builder.route(Route.roundTrip(ofMillis(40))).start()) {
      assertThat(proxy.address().getAddress().isLoopbackAddress()).isTrue();
      for (int length : new int[] {0, 1_200, 8_000}) {
        long startNanos = System.nanoTime();
        send(first, proxy.address(), length);
        send(second, proxy.address(), length + 1);
        for (int i = 0; i < 2; i++) {
          server.send(receive(server));
        }
        assertThat(receive(first).getLength()).isEqualTo(length);
        assertThat(receive(second).getLength()).isEqualTo(length + 1);
        assertThat(System.nanoTime() - startNanos).isGreaterThanOrEqualTo(40_000_000);
      }
      assertThat(proxy.clients()).containsExactly(address(first), address(second));
      assertThat(proxy.traffic(DOWN)).isEqualTo(new Traffic(6, 18_403, 18_403 + 6 * 28, 0));
    }
  }

  @Test
  void losesAndDuplicatesWhatTheModelDoesAndKeepsTheOrder() throws IOException {
    Route route =
        Route.roundTrip(ofMillis(10)).withJitter(ofMillis(10)).withLoss(0.3).withDuplication(0.2);
    LinkModel model = new LinkModel(5, 0, UP, route, 0);
    try (UdpProxy proxy = builder.route(route).seed(5).start()) {
      for (int length = 0; length < 60; length++) {
        send(first, proxy.address(), length);
      }
      for (int length = 0; length < 60; length++) {
        if (model.send(0, length, false) != LinkModel.LOST) {
          assertThat(receive(server).getLength()).isEqualTo(length);
        }
        if (model.duplicated()) {
          assertThat(receive(server).getLength()).isEqualTo(length);
        }
      }
    }
  }

  @Test
  void routesChangeAndCutsApplyMidRun() throws Exception {
    try (UdpProxy proxy = builder.start()) {
      proxy.cut(UP, Duration.ofHours(1));
      send(first, proxy.address(), 1);
      await(() -> proxy.traffic(UP).lost() == 1);
      proxy.cut(UP, Duration.ZERO);
      proxy.setRoute(address(first), Route.PERFECT.withLoss(1));
      send(first, proxy.address(), 2);
      send(second, proxy.address(), 3);
      assertThat(receive(server).getLength()).isEqualTo(3);
      proxy.setRoute(Route.PERFECT);
      send(first, proxy.address(), 4);
      assertThat(receive(server).getLength()).isEqualTo(4);
    }
  }

  @Test
  void anIdleClientMakesRoomForAnother() throws Exception {
    try (UdpProxy proxy = builder.maxClients(1).idleTimeout(ofMillis(500)).start()) {
      send(first, proxy.address(), 1);
      send(second, proxy.address(), 2);
      assertThat(receive(server).getLength()).isEqualTo(1);
      await(() -> proxy.clients().isEmpty());
      send(second, proxy.address(), 3);
      assertThat(receive(server).getLength()).isEqualTo(3);
      assertThat(proxy.drops()).containsEntry("too many clients", 1L);
      assertThat(proxy.traffic(UP).datagrams()).isEqualTo(2);
    }
  }

  @Test
  void forwardsRepliesOnlyFromTheServer() throws IOException {
    try (UdpProxy proxy = builder.start()) {
      send(first, proxy.address(), 1);
      SocketAddress serverSide = receive(server).getSocketAddress();
      send(second, serverSide, 2);
      send(server, serverSide, 3);
      assertThat(receive(first).getLength()).isEqualTo(3);
    }
  }

  @Test
  void holdsABoundedNumberOfBytes() throws Exception {
    try (UdpProxy proxy = builder.route(Route.roundTrip(Duration.ofHours(1))).start()) {
      while (proxy.drops().isEmpty() && proxy.traffic(UP).bytes() < 80 << 20) {
        send(first, proxy.address(), 9_000);
      }
      assertThat(proxy.drops()).containsOnlyKeys("too much in flight");
      assertThat(proxy.traffic(UP).bytes()).isBetween(60L << 20, 64L << 20);
    }
  }

  @Test
  void closingLeavesNoThreadAndFreesThePort() throws Exception {
    UdpProxy proxy = builder.route(Route.roundTrip(Duration.ofHours(1))).start();
    send(first, proxy.address(), 1);
    await(() -> proxy.traffic(UP).datagrams() == 1);
    proxy.close();
    proxy.close();
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("netcode-proxy"));
    new DatagramSocket(proxy.address()).close();
  }

  @Test
  void refusesToForwardToItself() throws IOException {
    InetSocketAddress address = address(server);
    server.close();
    assertThatIllegalArgumentException()
        .isThrownBy(builder.listen(address)::start)
        .withMessageContaining("itself");
    new DatagramSocket(address).close();
  }

  private static DatagramSocket socket() throws IOException {
    DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    socket.setSoTimeout(10_000);
    return socket;
  }

  private static InetSocketAddress address(DatagramSocket socket) {
    return (InetSocketAddress) socket.getLocalSocketAddress();
  }

  private static void send(DatagramSocket from, SocketAddress to, int length) throws IOException {
    from.send(new DatagramPacket(new byte[length], length, to));
  }

  private static DatagramPacket receive(DatagramSocket socket) throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[10_000], 10_000);
    socket.receive(packet);
    return packet;
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(5);
    }
  }
}
