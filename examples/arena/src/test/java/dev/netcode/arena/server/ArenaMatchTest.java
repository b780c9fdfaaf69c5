package dev.netcode.arena.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Rules;
import dev.netcode.client.GameClient;
import dev.netcode.server.GameHost;
import dev.netcode.transport.LocalServer;
import org.junit.jupiter.api.Test;

class ArenaMatchTest {
  private long nowNanos;

  @Test
  void aMatchThatItsBotsWouldFillLastsOnlyWhileAPersonPlays() {
    LocalServer transport = LocalServer.offline(() -> nowNanos);
    try (GameHost host =
        GameHost.builder()
            .onDemand(
                hosted -> {
                  var match = new ArenaMatch(new Bots(transport, hosted.name(), 2), nanos -> {});
                  return match
                      .addTo(Rules.server().maxPlayers(2))
                      .onTick(world -> match.closeIfDeserted(world, hosted));
                })
            .build(transport)) {
      GameClient<Controls> person =
          GameClient.builder(Rules.GAME).match("red").build(transport.connect());
      play(host, person, 12);
      assertThat(person.disconnect()).isNull();

      person.close();
      play(host, person, 9);
      assertThat(host.stats().totals().players()).isEqualTo(1);
      play(host, person, 2);
      assertThat(host.matches()).isEmpty();
    }
  }

  private void play(GameHost host, GameClient<Controls> person, int seconds) {
    for (int left = seconds * Rules.TICK_RATE; left > 0; left--) {
      nowNanos += 1_000_000_000 / Rules.TICK_RATE;
      person.update(Rules.GAME.blankInput());
      host.update();
    }
  }
}
