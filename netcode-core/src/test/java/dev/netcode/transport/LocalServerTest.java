package dev.netcode.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.transport.Disconnect.Reason;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LocalServerTest {
  private static final class Log implements Receiver {
    final List<Integer> numbers = new ArrayList<>();
    final List<Long> arrivalsNanos = new ArrayList<>();
    final List<Reason> reasons = new ArrayList<>();

    @Override
    public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
      assertThat(reasons).isEmpty();
      numbers.add(ByteBuffer.wrap(bytes, offset, length).getInt());
      arrivalsNanos.add(arrivalNanos);
    }

    @Override
    public void closed(Disconnect why) {
      reasons.add(why.reason());
    }
  }

  private long now = -7;
  private final LocalServer server = LocalServer.offline(() -> now);
  private final ClientTransport client = server.connect(new byte[] {9});
  private final List<Connection> accepted = new ArrayList<>();
  private final Log atServer = new Log();
  private final Log atClient = new Log();

  @Test
  void datagramsAreCopiedAndArriveWhenFlushed() {
    byte[] reused = datagram(1);
    client.send(reused, 4);
    reused[3] = 2;
    poll(server);
    assertThat(atServer.numbers).isEmpty();
    accepted.get(0).send(reused, 4);
    now = 10;
    client.flush();
    now = 20;
    server.flush();
    now = 30;
    poll(server);
    client.poll(atClient);
    assertThat(accepted)
        .singleElement()
        .extracting(Connection::credential)
        .isEqualTo(new byte[] {9});
    assertThat(atServer.numbers).containsExactly(1);
    assertThat(atServer.arrivalsNanos).containsExactly(10L);
    assertThat(atClient.numbers).containsExactly(2);
    assertThat(atClient.arrivalsNanos).containsExactly(20L);
  }

  @Test
  void aFullQueueDropsTheOldestAndCountsThem() {
    poll(server);
    for (int number = 0; number < 1_030; number++) {
      client.send(datagram(number), 4);
      client.flush();
      accepted.get(0).send(datagram(number), 4);
    }
    server.flush();
    poll(server);
    client.poll(atClient);
    assertThat(atServer.numbers).hasSize(1_024).startsWith(6).isEqualTo(atClient.numbers);
    assertThat(server.drops())
        .isEqualTo(Map.of("receive-queue-full", 6L))
        .isEqualTo(client.drops());
  }

  @Test
  void refusesAnOversizeDatagram() {
    assertThatThrownBy(() -> client.send(new byte[2_000], client.maxPayloadBytes() + 1))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("1176");
  }

  @Test
  void aLeavingClientIsHeardOutAndReportedOnce() {
    client.send(datagram(1), 4);
    client.close();
    client.close();
    poll(server);
    poll(server);
    client.poll(atClient);
    assertThat(atServer.numbers).containsExactly(1);
    assertThat(atServer.reasons).containsExactly(Reason.LEFT);
    assertThat(atClient.reasons).isEmpty();
    assertThat(accepted.get(0).state()).isEqualTo(ConnectionState.CLOSED);
  }

  @Test
  void closingTellsPresentAndLaterClients() {
    server.close();
    client.poll(atClient);
    server.connect().poll(atClient);
    assertThat(atClient.reasons).containsExactly(Reason.SERVER_CLOSED, Reason.SERVER_CLOSED);
  }

  @Test
  void servesAnotherTransportAlongsideOnItsClock() {
    LocalServer host = LocalServer.alongside(server);
    ClientTransport local = host.connect();
    poll(host);
    assertThat(accepted).hasSize(2);
    accepted.forEach(connection -> connection.send(datagram(3), 4));
    now = 55;
    host.flush();
    local.poll(atClient);
    client.poll(atClient);
    assertThat(atClient.arrivalsNanos).containsExactly(55L, 55L);
    host.close();
    local.poll(atClient);
    client.poll(atClient);
    assertThat(atClient.reasons).containsExactly(Reason.SERVER_CLOSED, Reason.SERVER_CLOSED);
  }

  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void acrossThreadsEachDatagramArrivesInOrderOrIsCounted() {
    CompletableFuture<Void> sending =
        CompletableFuture.runAsync(
            () -> {
              try (client) {
                IntStream.range(0, 50_000)
                    .forEach(
                        number -> {
                          client.send(datagram(number), 4);
                          client.flush();
                        });
              }
            });
    while (atServer.reasons.isEmpty()) {
      poll(server);
    }
    sending.join();
    long dropped = server.drops().getOrDefault(LocalServer.OVERFLOW, 0L);
    assertThat(atServer.numbers).isSorted().endsWith(49_999).hasSize(50_000 - (int) dropped);
  }

  private void poll(LocalServer transport) {
    transport.poll(
        connection -> {
          accepted.add(connection);
          return atServer;
        });
  }

  private static byte[] datagram(int number) {
    return ByteBuffer.allocate(4).putInt(number).array();
  }
}
