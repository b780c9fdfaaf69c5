package dev.netcode.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.ClientStats;
import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LoadClientTest {
  record Push(@Axis float force) {}

  record Cart(float x) {}

  @Test
  void aClientThatIgnoresOthersStillPredictsAndIsSentAsMuch() {
    Game<Push> game =
        Game.builder("carts", Push.class)
            .entity(Cart.class, () -> (cart, push, step) -> new Cart(cart.x() + push.force()))
            .build();
    var server = GameServer.builder(game).onJoin(player -> player.spawn(new Cart(0)));
    try (Match<Push> match = Match.start(server, 1)) {
      Route route = Route.roundTrip(Duration.ofMillis(40));
      GameClient<Push> full = match.join(route).hold(new Push(1)).game();
      GameClient<Push> light =
          match
              .join(GameClient.builder(game).ignoreOtherEntities(), route)
              .hold(new Push(1))
              .game();
      match.run(Duration.ofSeconds(10));

      assertThat(full.entities(Cart.class)).hasSize(2);
      assertThat(light.entities(Cart.class)).hasSize(1);
      assertThat(light.controlled(Cart.class).simulated().x()).isGreaterThan(500);
      ClientStats stats = light.stats();
      assertThat((double) stats.bytesReceived() / full.stats().bytesReceived()).isBetween(0.9, 1.1);
      assertThat(stats.inputBytesSent()).isBetween(600L, stats.bytesSent() - 600 * 5);
    }
  }
}
