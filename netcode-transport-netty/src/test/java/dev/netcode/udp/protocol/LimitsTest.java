package dev.netcode.udp.protocol;

import static dev.netcode.transport.ConnectionState.CONNECTED;
import static dev.netcode.udp.protocol.VirtualNet.ANONYMOUS;
import static dev.netcode.udp.protocol.VirtualNet.address;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.protocol.VirtualNet.TestClient;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private long token;

  @Test
  void tellsAClientAtOnceThatTheServerIsFullAndFreesThePlaceLater() {
    VirtualNet net = new VirtualNet(1, new ServerLimits(1, 1, 400, 20));
    TestClient first = net.join();
    TestClient second = net.start(ANONYMOUS);

    assertThat(net.settle(second)).isLessThan(200);
    assertThat(second.inbox.reasons()).containsExactly(Reason.FULL);
    first.endpoint.shutDown(new Disconnect(Reason.LEFT, ""), net.nowNanos);
    net.join();
    assertThat(net.accepted).hasSize(2);
  }

  @Test
  void countsAnIpv6PrefixAsOneAddress() {
    VirtualNet net = new VirtualNet(1, new ServerLimits(10, 1, 400, 20));
    net.join();
    TestClient neighbour = net.start(ANONYMOUS);
    neighbour.moveTo(address("2001:db8:1::ffff", 9));
    net.settle(neighbour);

    assertThat(neighbour.inbox.reasons()).containsExactly(Reason.FULL);
    assertThat(net.join().state()).isEqualTo(CONNECTED);
  }

  @Test
  void refusesWhileTheGameHasNotSeenEarlierConnections() {
    VirtualNet net = new VirtualNet(1);
    net.hasRoom = false;
    TestClient client = net.start(ANONYMOUS);
    net.settle(client);
    assertThat(client.inbox.reasons()).containsExactly(Reason.FULL);
  }

  @Test
  void rationsOneAddressWhateverItsPort() {
    VirtualNet net = new VirtualNet(1);
    for (int port = 1; port <= 100; port++) {
      openHalf(net, address("203.0.113.1", port));
    }
    assertThat(net.server.sessionCount()).isEqualTo(20);
    assertThat(net.drops.snapshot()).containsEntry("handshake-budget", 80L);
  }

  @Test
  void shakesHandsOnlyWithNewcomersWhileBehind() {
    VirtualNet net = new VirtualNet(1);
    net.server.setBehind(true);
    openHalf(net, address("203.0.113.1", 1));
    openHalf(net, address("203.0.113.1", 2));
    assertThat(net.server.sessionCount()).isOne();
    net.server.setBehind(false);
    openHalf(net, address("203.0.113.1", 2));
    assertThat(net.server.sessionCount()).isEqualTo(2);
  }

  @Test
  void admitsANewcomerWhileManyAddressesLeaveHandshakesHalfOpen() {
    VirtualNet net = new VirtualNet(1);
    net.blocked = packet -> packet.to.getPort() == 1;
    net.beforeDeliveries =
        () -> {
          for (int host = 0; host < 40; host++) {
            openHalf(net, address("203.0.113." + host, 1));
          }
        };
    net.run(2_600);
    TestClient newcomer = net.start(ANONYMOUS);
    net.run(200);
    net.beforeDeliveries = () -> {};

    assertThat(newcomer.state()).isEqualTo(CONNECTED);
    assertThat(net.server.sessionCount()).isEqualTo(Responder.MAX_ATTEMPTS);
    net.run(22_000);
    assertThat(net.server.sessionCount()).isOne();
  }

  @Test
  void limitsOneConnectionsRateButNotAnHonestOnes() {
    VirtualNet net = new VirtualNet(1);
    TestClient noisy = net.join();
    TestClient honest = net.join();
    for (int step = 0; step < 200; step++) {
      for (int i = 0; i < 30; i++) {
        noisy.send("noise");
      }
      for (int i = 0; i < 3; i++) {
        honest.send("input");
      }
      net.run(5);
    }
    net.run(50);
    assertThat(net.accepted.get(0).inbox().texts.size()).isBetween(3_900, 4_000);
    assertThat(net.accepted.get(1).inbox().texts).hasSize(600);
    assertThat(net.drops.snapshot()).containsOnlyKeys("rate-limit");
  }

  @Test
  void replayWindowAgreesWithASet() {
    Random random = new Random(1);
    ReplayWindow window = new ReplayWindow();
    Set<Integer> seen = new HashSet<>();
    int highest = 0;
    for (int i = 0; i < 50_000; i++) {
      int number = Math.max(0, highest - 1_100 + random.nextInt(i % 500 == 0 ? 4_000 : 1_120));
      boolean fresh = highest - number < ReplayWindow.SIZE && seen.add(number);
      assertThat(window.isFresh(number)).isEqualTo(fresh);
      if (fresh) {
        window.mark(number);
        highest = Math.max(highest, number);
      }
    }
  }

  private void openHalf(VirtualNet net, InetSocketAddress from) {
    byte[] hello =
        PacketFormat.handshake(PacketFormat.HELLO, ++token, PacketFormat.HELLO_BYTES).array();
    long cookie =
        PacketFormat.longAt(
            net.inject(hello, from).get(0).bytes, PacketFormat.HANDSHAKE_HEADER_BYTES);
    net.inject(PacketFormat.init(token, cookie, VirtualNet.KEY.publicKey()), from);
  }
}
