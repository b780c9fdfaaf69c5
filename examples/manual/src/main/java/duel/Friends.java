package duel;

import dev.netcode.client.GameClient;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.transport.LocalServer;
import dev.netcode.udp.Invite;
import dev.netcode.udp.LanAnnouncer;
import dev.netcode.udp.LanBrowser;
import dev.netcode.udp.LanGame;
import dev.netcode.udp.PlayerKey;
import dev.netcode.udp.Relay;
import dev.netcode.udp.ServerKey;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import duel.Duel.Move;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A game that one player hosts for friends, as the manual shows it. */
public final class Friends {
  private Friends() {}

  public static void host(Consumer<String> show, Supplier<Move> input) {
    UdpServer udp = UdpServer.builder(0).relay("relay.example.com", 7700).bind();
    show.accept("Send this to your friends: " + udp.invite());

    LocalServer transport = LocalServer.alongside(udp);
    try (GameServer<Move> server = Duel.server().build(transport);
        GameClient<Move> client = GameClient.builder(Duel.GAME).build(transport.connect())) {
      while (client.disconnect() == null) {
        server.update();
        client.update(input.get());
        // Draw the frame here.
      }
    }
  }

  public static GameClient<Move> join(String pasted) {
    return GameClient.builder(Duel.GAME).build(UdpClient.join(pasted));
  }

  public static UdpClient joinAsTheSamePlayer(String pasted) {
    PlayerKey key = PlayerKey.loadOrCreate(Path.of("player.key"));
    return UdpClient.builder(Invite.parse(pasted)).playerKey(key).connect();
  }

  public static GameServerBuilder<Move> serverThatKnowsItsPlayers() {
    return Duel.server()
        .admission(PlayerKey.admission())
        .onRejoin(Duration.ofMinutes(2), player -> player.send(new Duel.Chat("Welcome back.")));
  }

  public static UdpServer withALastingInvite() throws IOException {
    return UdpServer.builder(7777)
        .key(ServerKey.loadOrCreate(Path.of("host.key")))
        .relay("relay.example.com", 7700)
        .bind();
  }

  public static void hostOnTheLan() {
    UdpServer udp = UdpServer.builder(0).invites().bind();
    try (LanAnnouncer announcer = LanAnnouncer.start(Duel.GAME, udp, "Ada's game");
        GameServer<Move> server =
            Duel.server()
                .onTick(world -> announcer.setPlayers(world.players().size()))
                .build(udp)) {
      server.run();
    }
  }

  public static LanBrowser openTheMenu() {
    return LanBrowser.start(Duel.GAME);
  }

  public static void drawTheMenu(
      LanBrowser browser, BiConsumer<String, Supplier<UdpClient>> button) {
    for (LanGame game : browser.games()) {
      String label = game.name() + " (" + game.players() + " playing)";
      button.accept(label, () -> UdpClient.builder(game.invite()).connect());
    }
  }

  public static Relay relay() {
    return Relay.builder(7700).maxHosts(100).maxBytesPerSecond(2_000_000).bind();
  }
}
