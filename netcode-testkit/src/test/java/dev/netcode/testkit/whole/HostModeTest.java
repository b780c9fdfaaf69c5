package dev.netcode.testkit.whole;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.transport.LocalServer;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class HostModeTest {
  @Test
  void theHostAndAGuestRunEquallyFarAndTheGuestIsDrawnSmoothly() {
    List<String> calls = new ArrayList<>();
    var server =
        Range.server()
            .onJoin(player -> calls.add("join"))
            .onEvent(Range.Shot.class, (hero, shot) -> calls.add("server shot"));
    var client =
        GameClient.builder(Range.GAME)
            .onEvent(
                Range.Shot.class, shot -> calls.add(shot.predicted() ? "own shot" : "other shot"));
    try (Host host = new Host(server, client)) {
      IntFunction<Move> script = frame -> new Move(1, frame == 10, 0);
      host.run(Host.FRAME_RATE, script, script);
      EntityView<Hero> guestOnHost = host.local.entities(Hero.class).get(1);
      for (int frame = 0; frame < Host.FRAME_RATE; frame++) {
        float before = guestOnHost.rendered().position().x();
        host.run(1, any -> Move.RUN, any -> Move.RUN);
        float stride = Range.SPEED / Host.FRAME_RATE;
        assertThat(guestOnHost.rendered().position().x() - before)
            .isCloseTo(stride, within(stride / 20));
      }
      host.run(Host.FRAME_RATE, any -> Move.IDLE, any -> Move.IDLE);

      assertThat(host.server.world().entities(Hero.class))
          .hasSize(2)
          .allSatisfy(
              hero -> assertThat(hero.state().position().x()).isCloseTo(12, within(0.101f)));
      assertThat(calls)
          .containsExactlyInAnyOrder(
              "join",
              "join",
              "server shot",
              "server shot",
              "own shot",
              "own shot",
              "other shot",
              "other shot");
      assertThat(host.local.stats().corrections()).isZero();
    }
  }

  @Test
  void aSinglePlayerNeedsNoNetwork() {
    long[] nowNanos = {0};
    LocalServer offline = LocalServer.offline(() -> nowNanos[0]);
    try (GameServer<Move> server = Range.server().build(offline);
        GameClient<Move> client = GameClient.builder(Range.GAME).build(offline.connect())) {
      for (; nowNanos[0] < 2_000_000_000; nowNanos[0] += 16_000_000) {
        server.update();
        client.update(Move.RUN);
      }
      assertThat(server.world().entities(Hero.class).get(0).state().position().x())
          .isGreaterThan(11);
      assertThat(client.stats().corrections()).isZero();
    }
  }

  @Test
  void oneServerTakesAnInProcessPlayerAndAUdpPlayer() throws InterruptedException {
    UdpServer udp =
        UdpServer.builder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).bind();
    LocalServer transport = LocalServer.alongside(udp);
    try (GameServer<Move> server = Range.server().build(transport);
        GameClient<Move> local = GameClient.builder(Range.GAME).build(transport.connect());
        GameClient<Move> guest =
            GameClient.builder(Range.GAME)
                .build(UdpClient.connect(udp.address().getHostString(), udp.port()))) {
      for (int frame = 0; frame < 4000 && !(seesBothRun(local) && seesBothRun(guest)); frame++) {
        server.update();
        local.update(Move.RUN);
        guest.update(Move.RUN);
        Thread.sleep(5);
      }
      assertThat(List.of(local, guest)).allMatch(HostModeTest::seesBothRun);
    }
  }

  private static boolean seesBothRun(GameClient<Move> client) {
    return client.entities(Hero.class).stream()
            .filter(hero -> hero.rendered().position().x() > 1)
            .count()
        == 2;
  }
}
