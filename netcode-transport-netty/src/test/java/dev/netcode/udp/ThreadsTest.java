package dev.netcode.udp;

import static dev.netcode.transport.ConnectionState.CLOSED;
import static dev.netcode.transport.ConnectionState.CONNECTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Farewell;
import dev.netcode.udp.Loopback.Client;
import io.netty.channel.EventLoopGroup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A server with four I/O threads, on real loopback sockets. */
@ParameterizedClass
@EnumSource(Backend.class)
@ExtendWith(LeakCheck.class)
class ThreadsTest {
  private final EventLoopGroup group;

  ThreadsTest(Backend backend) {
    group = backend.newGroup(4);
  }

  @AfterEach
  void endTheLoops() {
    group.shutdownGracefully(0, 5, SECONDS).syncUninterruptibly();
  }

  @Test
  void connectionsAreSpreadOverTheThreads() {
    try (Loopback net = new Loopback(server())) {
      Set<Thread> threads = ConcurrentHashMap.newKeySet();
      List<Client> clients = IntStream.range(0, 16).mapToObj(i -> net.join(client(net))).toList();
      for (int index = 0; index < clients.size(); index++) {
        net.exchange(clients.get(index), index);
        net.accepted
            .get(index)
            .connection()
            .close(new Disconnect(Reason.KICKED, ""), new ThreadNoter(threads));
      }
      net.await(() -> clients.stream().allMatch(client -> client.udp().state() == CLOSED));
      assertThat(threads).hasSizeGreaterThan(1);
    }
  }

  @Test
  void aConnectionFollowsItsClientToNewAddresses() throws IOException {
    try (Loopback net = new Loopback(server());
        Nat nat = new Nat(net.server.address())) {
      Client client = net.start(UdpClient.builder(nat.address()).eventLoopGroup(group));
      net.await(() -> nat.carry() && client.udp().state() == CONNECTED && !net.accepted.isEmpty());
      Connection connection = net.accepted.get(0).connection();
      Object source = connection.source();
      // With epoll, the kernel gives three new ports in four to a thread that is not the owner.
      for (int move = 0; move < 6; move++) {
        String port = ":" + nat.changePort();
        net.await(
            () -> {
              client.send("sent from " + port);
              connection.send(port.getBytes(UTF_8), port.length());
              net.server.flush();
              return nat.carry() && client.inbox().texts.contains(port);
            });
        assertThat(connection.address()).endsWith(port);
        assertThat(net.accepted.get(0).inbox().texts).contains("sent from " + port);
      }
      assertThat(net.accepted).hasSize(1);
      assertThat(connection.source()).isEqualTo(source);
      assertThat(net.drops("unknown-connection")).isZero();
    }
  }

  @Test
  void theLimitOnConnectionsIsTheWholeServers() {
    try (Loopback net = new Loopback(server().maxConnections(3))) {
      List<Client> clients = IntStream.range(0, 12).mapToObj(i -> net.start(client(net))).toList();
      net.await(
          () ->
              net.accepted.size()
                      + clients.stream()
                          .filter(client -> client.inbox().reasons().contains(Reason.FULL))
                          .count()
                  == 12);
      assertThat(net.accepted).hasSize(3);
    }
  }

  @Test
  void closeTellsEveryClientAndFreesThePort() {
    try (Loopback net = new Loopback(server())) {
      List<Client> clients = IntStream.range(0, 12).mapToObj(i -> net.join(client(net))).toList();
      net.server.close();
      UdpServer.builder(net.server.address()).threads(3).bind().close();
      net.await(
          () ->
              clients.stream()
                  .allMatch(client -> client.inbox().reasons().contains(Reason.SERVER_CLOSED)));
    }
  }

  @Test
  void aPortThatIsHeldCannotBeBoundEvenIfItsHolderWouldShare() throws IOException {
    try (UdpServer holder = server().bind();
        DatagramChannel sharer = DatagramChannel.open()) {
      assertThatThrownBy(server(holder.address())::bind).isInstanceOf(UncheckedIOException.class);
      assertThatThrownBy(UdpServer.builder(holder.address()).threads(2)::bind)
          .hasMessageContaining("choose another");

      assumeTrue(sharer.supportedOptions().contains(StandardSocketOptions.SO_REUSEPORT));
      sharer.setOption(StandardSocketOptions.SO_REUSEPORT, true).bind(Loopback.ANY_PORT);
      assertThatThrownBy(server((InetSocketAddress) sharer.getLocalAddress())::bind)
          .isInstanceOf(UncheckedIOException.class);
    }
  }

  @Test
  void everyConnectionIsToldOfEventLoopsThatEndUnderIt() {
    try (Loopback net = new Loopback(server())) {
      IntStream.range(0, 8).forEach(i -> net.join(client(net)));
      endTheLoops();
      net.poll();
      assertThat(net.accepted)
          .allSatisfy(peer -> assertThat(peer.inbox().reasons()).containsExactly(Reason.ERROR));
    }
  }

  @Test
  void theNumberOfThreadsIsChecked() {
    assertThatThrownBy(server().threads(0)::bind).hasMessageContaining("between 1 and 64");
    assertThatThrownBy(server().threads(65)::bind).hasMessageContaining("between 1 and 64");
  }

  private UdpServer.Builder server() {
    return server(Loopback.ANY_PORT);
  }

  private UdpServer.Builder server(InetSocketAddress address) {
    return UdpServer.builder(address).eventLoopGroup(group).threads(4);
  }

  private UdpClient.Builder client(Loopback net) {
    return net.client().eventLoopGroup(group);
  }

  /** A farewell with nothing to say, which notes the I/O thread that runs it. */
  private record ThreadNoter(Set<Thread> threads) implements Farewell {
    @Override
    public void received(byte[] bytes, int offset, int length, long nanos) {}

    @Override
    public boolean advance(long nanos, ObjIntConsumer<byte[]> sender) {
      threads.add(Thread.currentThread());
      return false;
    }

    @Override
    public void sendAll(ObjIntConsumer<byte[]> sender) {}
  }

  /** Carries one client's datagrams to the server from a port that the test can change. */
  private static final class Nat implements AutoCloseable {
    private final InetSocketAddress server;
    private final DatagramChannel inside = open();
    private final ByteBuffer buffer = ByteBuffer.allocate(1500);
    private DatagramChannel outside = open();
    private SocketAddress client;

    Nat(InetSocketAddress server) throws IOException {
      this.server = server;
    }

    InetSocketAddress address() throws IOException {
      return (InetSocketAddress) inside.getLocalAddress();
    }

    int changePort() throws IOException {
      DatagramChannel old = outside;
      outside = open();
      old.close();
      return outside.socket().getLocalPort();
    }

    /** Passes on what is waiting. It returns true, so that it can start a condition. */
    boolean carry() {
      try {
        for (SocketAddress from; (from = inside.receive(buffer.clear())) != null; ) {
          client = from;
          outside.send(buffer.flip(), server);
        }
        for (SocketAddress from; (from = outside.receive(buffer.clear())) != null; ) {
          assertThat(from).isEqualTo(server);
          inside.send(buffer.flip(), client);
        }
        return true;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() throws IOException {
      inside.close();
      outside.close();
    }

    private static DatagramChannel open() throws IOException {
      DatagramChannel channel = DatagramChannel.open().bind(Loopback.ANY_PORT);
      channel.configureBlocking(false);
      return channel;
    }
  }
}
