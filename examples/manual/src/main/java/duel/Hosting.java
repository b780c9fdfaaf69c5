package duel;

import dev.netcode.client.GameClient;
import dev.netcode.server.GameServer;
import dev.netcode.transport.LocalServer;
import dev.netcode.udp.ServerKey;
import dev.netcode.udp.Tickets;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import duel.Duel.Move;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Ways to put a game on a network, as the manual shows them. */
public final class Hosting {
  private Hosting() {}

  public static void host(Supplier<Move> input) {
    LocalServer transport = LocalServer.alongside(UdpServer.bind(7777));
    try (GameServer<Move> server = Duel.server().build(transport);
        GameClient<Move> client = GameClient.builder(Duel.GAME).build(transport.connect())) {
      while (client.disconnect() == null) {
        server.update();
        client.update(input.get());
        // Draw the frame here.
      }
    }
  }

  public static GameServer<Move> ticketedServer(byte[] secret) throws IOException {
    UdpServer udp =
        UdpServer.builder(7777).key(ServerKey.loadOrCreate(Path.of("server.key"))).bind();
    // The fingerprint is public: ship it with the game, or send it over HTTPS.
    System.out.println(udp.fingerprint());
    // The secret is 32 random bytes that the server shares with the matchmaker.
    Tickets tickets = Tickets.withSecret(secret);
    return Duel.server().admission(tickets.admission(udp.fingerprint())).build(udp);
  }

  public static UdpServer behindAProxy() {
    return UdpServer.builder(7777)
        .maxConnectionsPerAddress(4_096)
        .maxHandshakesPerAddressPerSecond(400)
        .bind();
  }

  public static UdpServer onFourThreads() {
    return UdpServer.builder(7777).threads(4).bind();
  }

  public static String matchmakeFor(Tickets tickets, String fingerprint) {
    return tickets.issue(fingerprint, "player-42", "final-7");
  }

  public static String matchmake(byte[] secret, String fingerprint) {
    return Tickets.withSecret(secret).issue(fingerprint, "player-42");
  }

  public static UdpClient join(String host, String fingerprint, String ticket) {
    return UdpClient.builder(host, 7777).pin(fingerprint).credential(ticket).connect();
  }
}
