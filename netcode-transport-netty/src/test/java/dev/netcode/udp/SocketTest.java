package dev.netcode.udp;

import static dev.netcode.transport.ConnectionState.CLOSED;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.Loopback.Client;
import io.netty.channel.EventLoopGroup;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What must be the same on NIO and on epoll. Everything here shares one event loop. */
@ParameterizedClass
@EnumSource(Backend.class)
@ExtendWith(LeakCheck.class)
class SocketTest {
  private final EventLoopGroup group;

  SocketTest(Backend backend) {
    group = backend.newGroup();
  }

  @AfterEach
  void endTheLoop() {
    group.shutdownGracefully(0, 5, SECONDS).syncUninterruptibly();
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1", "::1"})
  void carriesTheLargestAndTheSmallestPayload(String literal) throws IOException {
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(literal);
    assumeTrue(NetworkInterface.getByInetAddress(address) != null, "No such loopback here");
    try (Loopback net = new Loopback(server(new InetSocketAddress(address, 0)))) {
      Client client = net.join(net.client().eventLoopGroup(group));
      net.exchange(client, 0);
      String largest = "x".repeat(client.udp().maxPayloadBytes());
      client.send(largest);
      client.send("");
      assertThatThrownBy(() -> client.send(largest + "x")).hasMessageContaining("at most 1176");
      net.await(() -> net.accepted.get(0).inbox().texts.contains(""));
      assertThat(net.accepted.get(0).inbox().texts).endsWith(largest, "");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aWildcardServerIsReachedThroughAnotherOfItsAddresses() {
    try (Loopback net = new Loopback(UdpServer.builder(0).eventLoopGroup(group))) {
      Client client =
          net.join(UdpClient.builder("127.0.0.2", net.server.port()).eventLoopGroup(group));
      net.exchange(client, 0);
    }
  }

  @Test
  void countsDatagramsOfOddSizesAndLives() throws IOException {
    try (Loopback net = new Loopback(server(Loopback.ANY_PORT));
        DatagramChannel raw = DatagramChannel.open().bind(Loopback.ANY_PORT)) {
      for (int size : new int[] {0, 1, 1_201, 2_049, 8_000}) {
        raw.send(ByteBuffer.allocate(size), net.server.address());
      }
      net.exchange(net.join(net.client().eventLoopGroup(group)), 0);
      assertThat(net.server.drops()).containsAllEntriesOf(Map.of("malformed", 2L, "oversize", 3L));
    }
  }

  @Test
  void leavesNoBufferAfterHeavyTrafficAndACloseInItsMidst() throws IOException {
    try (Loopback net = new Loopback(server(Loopback.ANY_PORT).maxDatagramsPerSecond(1_000_000));
        DatagramChannel raw = DatagramChannel.open().bind(Loopback.ANY_PORT)) {
      Client client = net.join(net.client().eventLoopGroup(group));
      byte[] payload = new byte[100];
      for (int i = 0; i < 25_500; i++) {
        if (i % 50 == 0 && i <= 25_000) { // Keeps the kernel from dropping any but the last.
          long sent = i;
          Loopback.awaitUnpolled(() -> net.drops("oversize") == sent);
        }
        client.udp().send(payload, payload.length);
        client.udp().flush();
        net.accepted.get(0).connection().send(payload, payload.length);
        net.server.flush();
        raw.send(ByteBuffer.wrap(payload), net.server.address());
        raw.send(ByteBuffer.allocate(1_300), net.server.address());
      }
      net.server.close();
      assertThat(net.server.drops()).containsKeys("malformed", "receive-queue-full");
      assertThat(client.udp().drops()).containsKey("receive-queue-full");
    }
  }

  @Test
  void closeTellsEveryClientAndFreesThePort() {
    try (Loopback net = new Loopback(server(Loopback.ANY_PORT))) {
      var clients =
          IntStream.range(0, 20)
              .mapToObj(i -> net.start(net.client().eventLoopGroup(group)))
              .toList();
      net.await(() -> net.accepted.size() == clients.size());
      assertThatThrownBy(server(net.server.address())::bind)
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContainingAll("port " + net.server.port(), "choose another");

      net.server.close();
      UdpServer.builder(net.server.address()).bind().close();
      net.await(() -> clients.stream().allMatch(client -> client.udp().state() == CLOSED));
      assertThat(clients)
          .allSatisfy(c -> assertThat(c.inbox().reasons()).containsExactly(Reason.SERVER_CLOSED));
      assertThat(group.isShuttingDown()).isFalse();
    }
  }

  @Test
  void reportsAnEventLoopThatEndsUnderIt() {
    try (Loopback net = new Loopback(server(Loopback.ANY_PORT))) {
      Client client = net.join(net.client().eventLoopGroup(group));
      endTheLoop();
      client.send("into the void");
      net.poll();
      assertThat(client.inbox().reasons()).containsExactly(Reason.ERROR);
      assertThat(net.accepted.get(0).inbox().reasons()).containsExactly(Reason.ERROR);
    }
  }

  private UdpServer.Builder server(InetSocketAddress address) {
    return UdpServer.builder(address).eventLoopGroup(group);
  }
}
