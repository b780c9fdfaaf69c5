package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.bridge.Internals;
import dev.netcode.client.GameClient;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.testkit.network.VirtualNetwork;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Parcel;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.LocalServer;
import dev.netcode.transport.ServerTransport;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DepartedPlayerTest {
  private final List<Player> kept = new ArrayList<>();
  private final List<WeakReference<Object>> served = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"local", "virtual", "udp"})
  void aKeptPlayerAndAKeptClientHoldNothingThatServedThem(String kind) {
    VirtualNetwork network = new VirtualNetwork(1);
    ServerTransport transport;
    Supplier<ClientTransport> connect;
    if (kind.equals("udp")) {
      UdpServer socket =
          UdpServer.builder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).bind();
      transport = socket;
      connect = () -> UdpClient.builder(socket.address()).connect();
    } else if (kind.equals("local")) {
      LocalServer local = LocalServer.offline(network::nowNanos);
      transport = local;
      connect = local::connect;
    } else {
      transport = network.server();
      connect = () -> network.connect(lag(20));
    }
    var builder =
        Range.server()
            .onJoin(kept::add)
            .onJoin(player -> served.add(new WeakReference<>(Internals.ofPlayer(player))))
            .onReady(player -> player.send(Parcel.of(1, 2000)));
    try (GameServer<Move> server = builder.build(transport);
        GameClient<Move> kicked = GameClient.builder(Range.GAME).build(connect.get())) {
      GameClient<Move> leaver = GameClient.builder(Range.GAME).build(connect.get());
      Runnable frame =
          () -> {
            network.advance(ofMillis(10));
            LockSupport.parkNanos(kind.equals("udp") ? 10_000_000 : 0);
            server.update();
            leaver.update(Move.RUN);
            kicked.update(Move.RUN);
          };
      repeatUntil(
          frame,
          () ->
              kept.size() == 2 && kept.stream().allMatch(each -> each.stats().inputsOnTime() > 0));
      Player player = kept.get((int) kicked.playerId() - 1);
      String address = player.address();
      player.send(Parcel.of(2, 5000));
      player.kick("Over.");
      leaver.close();
      repeatUntil(frame, () -> server.world().players().isEmpty() && kicked.disconnect() != null);
      for (int tries = 0; tries < 10 && isAnyHeld(); tries++) {
        IntStream.range(0, 30).forEach(unused -> frame.run());
        System.gc();
      }
      assertThat(isAnyHeld()).isFalse();

      player.send(Parcel.of(3, 1 << 20));
      player.sendUnreliable(Parcel.of(4, 10));
      assertThat(player.trySend(Parcel.of(5, 10))).isFalse();
      assertThat(player.address()).isEqualTo(address);
      assertThat(player.stats().inputsOnTime()).isPositive();
      assertThat(player.input(Move.class)).isNotNull();
      assertThat(player.rewind(Hero.class)).isEmpty();
    }
  }

  private boolean isAnyHeld() {
    return served.stream().anyMatch(reference -> reference.get() != null);
  }

  private static void repeatUntil(Runnable frame, BooleanSupplier done) {
    for (int count = 0; count < 2000 && !done.getAsBoolean(); count++) {
      frame.run();
    }
    assertThat(done.getAsBoolean()).isTrue();
  }
}
