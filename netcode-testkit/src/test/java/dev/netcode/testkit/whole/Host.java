package dev.netcode.testkit.whole;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.network.VirtualNetwork;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.transport.LocalServer;
import java.time.Duration;
import java.util.function.IntFunction;

/** A game loop that updates a server, its own player and one guest, with no checks of its own. */
final class Host implements AutoCloseable {
  static final int FRAME_RATE = 125;

  final GameServer<Move> server;
  final GameClient<Move> local;
  final GameClient<Move> guest;
  final VirtualNetwork network = new VirtualNetwork(1);

  Host(GameServerBuilder<Move> serverBuilder, GameClientBuilder<Move> client) {
    LocalServer transport = LocalServer.alongside(network.server());
    server = serverBuilder.build(transport);
    local = client.build(transport.connect());
    guest = client.build(network.connect(Range.lag(100)));
    run(2 * FRAME_RATE, frame -> Move.IDLE, frame -> Move.IDLE);
  }

  void run(int frames, IntFunction<Move> localInput, IntFunction<Move> guestInput) {
    for (int frame = 0; frame < frames; frame++) {
      network.advance(Duration.ofSeconds(1).dividedBy(FRAME_RATE));
      server.update();
      local.update(localInput.apply(frame));
      guest.update(guestInput.apply(frame));
    }
  }

  @Override
  public void close() {
    local.close();
    guest.close();
    server.close();
  }
}
