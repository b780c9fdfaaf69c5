package duel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.udp.Invite;
import dev.netcode.udp.PlayerKey;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import duel.Duel.Fighter;
import duel.Duel.Move;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Joins a player's game by its invite, over real sockets on loopback. */
class FriendsTest {
  private static final Move IDLE = new Move(Vec2.ZERO, Vec2.ZERO, false, false);

  @Test
  void aKeyFileGivesItsOwnerTheSameFighterAfterACrash(@TempDir Path folder) throws Exception {
    InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    UdpServer udp = UdpServer.builder(loopback).invites().bind();
    String invite = udp.invite().toString();
    try (GameServer<Move> server = Friends.serverThatKnowsItsPlayers().build(udp);
        GameClient<Move> crashed = join(invite, folder.resolve("ada.key"))) {
      // The first client is never updated again, and does not tell the host that it has gone.
      EntityId fighter = awaitFighter(server, crashed);

      try (GameClient<Move> other = join(invite, folder.resolve("bob.key"))) {
        assertThat(awaitFighter(server, other)).isNotEqualTo(fighter);
      }
      try (GameClient<Move> restarted = join(invite, folder.resolve("ada.key"))) {
        assertThat(awaitFighter(server, restarted)).isEqualTo(fighter);
      }
    }
  }

  private static GameClient<Move> join(String invite, Path keyFile) {
    PlayerKey key = PlayerKey.loadOrCreate(keyFile);
    return GameClient.builder(Duel.GAME)
        .build(UdpClient.builder(Invite.parse(invite)).playerKey(key).connect());
  }

  private static EntityId awaitFighter(GameServer<Move> server, GameClient<Move> client)
      throws InterruptedException {
    long start = System.nanoTime();
    while (System.nanoTime() - start < Duration.ofSeconds(20).toNanos()) {
      server.update();
      client.update(IDLE);
      for (EntityView<Fighter> fighter : client.entities(Fighter.class)) {
        if (fighter.isControlled()) {
          return fighter.id();
        }
      }
      Thread.sleep(5);
    }
    throw new AssertionError("The client got no fighter. Disconnect: " + client.disconnect());
  }
}
