package dev.netcode.testkit.whole;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Parcel;
import dev.netcode.transport.ConnectionState;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** Plays over real sockets through a router that gives the client a new port in mid-game. */
class AddressChangeTest {
  private static final InetSocketAddress ANY_LOOPBACK_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private final List<Integer> up = new ArrayList<>();
  private final List<Integer> down = new ArrayList<>();
  private final ByteBuffer datagram = ByteBuffer.allocate(2048);
  private UdpServer udp;
  private GameServer<Move> server;
  private GameClient<Move> client;
  private SocketAddress clientAddress;

  @Test
  void tenMessagesInFlightEachWayArriveOnce() throws IOException, InterruptedException {
    udp = UdpServer.builder(ANY_LOOPBACK_PORT).bind();
    server =
        Range.server()
            .onMessage(Parcel.class, (player, parcel) -> up.add(parcel.number()))
            .build(udp);
    try (DatagramChannel inside = open();
        DatagramChannel oldPort = open();
        DatagramChannel newPort = open()) {
      client =
          GameClient.builder(Range.GAME)
              .onMessage(Parcel.class, parcel -> down.add(parcel.number()))
              .build(
                  UdpClient.connect(
                      ANY_LOOPBACK_PORT.getHostString(), inside.socket().getLocalPort()));
      play(inside, oldPort, () -> client.state() == ConnectionState.CONNECTED);
      Player player = server.world().players().get(0);
      for (int number = 0; number < 10; number++) {
        client.send(Parcel.of(number, 3000));
        player.send(Parcel.of(number, 3000));
      }
      play(inside, oldPort, () -> !up.isEmpty() || !down.isEmpty());
      assertThat(up.size() + down.size()).isLessThan(20);

      play(inside, newPort, () -> up.size() >= 10 && down.size() >= 10);
      assertThat(up).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9).isEqualTo(down);
      assertThat(server.world().players()).containsExactly(player);
      assertThat(player.address()).endsWith(":" + newPort.socket().getLocalPort());
      client.close();
    } finally {
      server.close();
    }
  }

  private void play(DatagramChannel inside, DatagramChannel outside, BooleanSupplier done)
      throws IOException, InterruptedException {
    for (int frame = 0; frame < 4000 && !done.getAsBoolean(); frame++) {
      server.update();
      client.update(Move.RUN);
      for (SocketAddress from; (from = inside.receive(datagram.clear())) != null; ) {
        clientAddress = from;
        outside.send(datagram.flip(), udp.address());
      }
      while (outside.receive(datagram.clear()) != null) {
        inside.send(datagram.flip(), clientAddress);
      }
      Thread.sleep(5);
    }
    assertThat(done.getAsBoolean()).isTrue();
  }

  private static DatagramChannel open() throws IOException {
    DatagramChannel channel = DatagramChannel.open().bind(ANY_LOOPBACK_PORT);
    channel.configureBlocking(false);
    return channel;
  }
}
