package dev.netcode.arena.rules;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualNetwork;
import dev.netcode.udp.PlayerKey;
import org.junit.jupiter.api.Test;

class AbsenteesTest {
  private final VirtualNetwork network = new VirtualNetwork(1);
  private final GameServer<Controls> server =
      Rules.server().admission(PlayerKey.admission()).build(network.server());

  @Test
  void aFriendWhoComesBackHasTheirScoreAndAStrangerOfTheSameNameDoesNot() {
    try (server) {
      try (GameClient<Controls> first = join(1)) {
        assertThat(first.controlled(Fighter.class)).isNotNull();
        ServerEntity<Fighter> fighter = server.world().entities(Fighter.class).get(0);
        fighter.set(fighter.state().with(fighter.state().profile().plus(3, 1)));
      }
      try (GameClient<Controls> stranger = join(2);
          GameClient<Controls> again = join(1)) {
        assertThat(stranger.controlled(Fighter.class).simulated().profile().kills()).isZero();
        assertThat(again.controlled(Fighter.class).simulated().profile().kills()).isEqualTo(3);
      }
    }
  }

  private GameClient<Controls> join(int credential) {
    GameClient<Controls> client =
        GameClient.builder(Rules.GAME)
            .build(network.connect(Route.PERFECT, new byte[] {(byte) credential}));
    client.send(new Referee.Join("Ada"));
    for (int frame = 0; frame < 60; frame++) {
      network.advance(ofSeconds(1).dividedBy(60));
      server.update();
      client.update(new Controls(Vec2.ZERO, 0, false, false, false));
    }
    return client;
  }
}
