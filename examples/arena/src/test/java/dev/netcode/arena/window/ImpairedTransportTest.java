package dev.netcode.arena.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Rules;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.transport.LocalServer;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ImpairedTransportTest {
  private long nowNanos;

  @Test
  void theClientMeasuresTheAddedLatencyAndLoss() {
    LocalServer local = LocalServer.offline(() -> nowNanos);
    var transport = new ImpairedTransport(local.connect(), new Conditions(200, 20), new Random(1));
    try (GameServer<Controls> server = Rules.server().build(local);
        GameClient<Controls> client = GameClient.builder(Rules.GAME).build(transport)) {
      for (int frame = 0; frame < 2000; frame++) {
        nowNanos += 5_000_000;
        server.update();
        client.update(new Controls(Vec2.ZERO, 0, false, false, false));
      }
      assertThat(client.stats().roundTripMillis()).isBetween(195.0, 225.0);
      assertThat(client.stats().loss()).isBetween(0.1, 0.3);
    }
  }
}
