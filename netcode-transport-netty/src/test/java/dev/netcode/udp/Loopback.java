package dev.netcode.udp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A real server and its clients, all polled by the test's thread. */
final class Loopback implements AutoCloseable {
  static final InetSocketAddress ANY_PORT = new InetSocketAddress(NetUtil.LOCALHOST4, 0);

  record Client(UdpClient udp, QueuedReceiver inbox) {
    void send(String text) {
      byte[] bytes = text.getBytes(UTF_8);
      udp.send(bytes, bytes.length);
      udp.flush();
    }
  }

  record Accepted(Connection connection, QueuedReceiver inbox) {}

  final UdpServer server;
  final List<Accepted> accepted = new ArrayList<>();
  private final List<Client> clients = new ArrayList<>();

  Loopback() {
    this(UdpServer.builder(ANY_PORT));
  }

  Loopback(UdpServer.Builder builder) {
    server = builder.bind();
  }

  UdpClient.Builder client() {
    return UdpClient.builder(server.address());
  }

  Client start(UdpClient.Builder builder) {
    Client client = new Client(builder.connect(), new QueuedReceiver());
    clients.add(client);
    return client;
  }

  Client join(UdpClient.Builder builder) {
    int before = accepted.size();
    Client client = start(builder);
    await(() -> client.udp.state() == ConnectionState.CONNECTED && accepted.size() > before);
    return client;
  }

  /** Fails unless a datagram gets through each way. */
  void exchange(Client client, int index) {
    Accepted peer = accepted.get(index);
    client.inbox.texts.clear();
    peer.inbox.texts.clear();
    await(
        () -> {
          client.send("from the client");
          peer.connection.send("from the server".getBytes(UTF_8), 15);
          server.flush();
          return peer.inbox.texts.contains("from the client")
              && client.inbox.texts.contains("from the server");
        });
  }

  long drops(String cause) {
    return server.drops().getOrDefault(cause, 0L);
  }

  void poll() {
    server.poll(
        connection -> {
          QueuedReceiver inbox = new QueuedReceiver();
          accepted.add(new Accepted(connection, inbox));
          return inbox;
        });
    clients.forEach(client -> client.udp.poll(client.inbox));
  }

  void await(BooleanSupplier condition) {
    awaitUnpolled(
        () -> {
          poll();
          return condition.getAsBoolean();
        });
  }

  static void awaitUnpolled(BooleanSupplier condition) {
    long deadlineNanos = System.nanoTime() + 20_000_000_000L;
    while (!condition.getAsBoolean()) {
      assertThat(deadlineNanos - System.nanoTime()).as("time left").isPositive();
      LockSupport.parkNanos(200_000);
    }
  }

  @Override
  public void close() {
    server.close();
    clients.forEach(client -> client.udp.close());
  }
}
