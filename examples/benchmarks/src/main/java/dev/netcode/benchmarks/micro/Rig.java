package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Bots;
import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Restless;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A server and clients in virtual time, whose updates can be timed apart. */
final class Rig {
  static final Route ROUTE = Route.roundTrip(Duration.ofMillis(100));
  private static final int RATE = 60;
  private static final int SETTLING_TICKS = 20 * RATE;

  final GameServer<Move> server;
  private final VirtualNetwork network = new VirtualNetwork(1);
  private final List<Playing> clients = new ArrayList<>();
  private long ticks;

  /** Sets up a server that spawns a runner for each player, and moves some of its own. */
  static GameServerBuilder<Move> server(Game<Move> game, int bots) {
    Bots crowd = new Bots();
    return GameServer.builder(game)
        .onStart(world -> crowd.add(world, bots, Vec3.ZERO))
        .onTick(world -> crowd.tick())
        .onJoin(player -> player.spawn(Runner.at(Vec3.ZERO)));
  }

  Rig(GameServerBuilder<Move> builder) {
    server = builder.build(network.server());
  }

  GameClient<Move> join(GameClientBuilder<Move> builder, Route route) {
    return join(builder, route, new Restless(1, RATE));
  }

  GameClient<Move> join(GameClientBuilder<Move> builder, Route route, Restless player) {
    GameClient<Move> client = builder.build(network.connect(route));
    clients.add(new Playing(client, player));
    return client;
  }

  void leave(GameClient<Move> client) {
    clients.removeIf(playing -> playing.client().equals(client));
    client.close();
  }

  /** Plays until the clocks, the codebooks and the send rate have settled. */
  void settle() {
    for (int left = SETTLING_TICKS; left > 0; left--) {
      tick();
    }
  }

  void tick() {
    advance();
    server.update();
    updateClients();
  }

  /** Moves to the middle of the next tick, so that each update runs exactly one. */
  void advance() {
    network.advanceTo((2 * ++ticks + 1) * 500_000_000L / RATE);
  }

  void updateClients() {
    for (int index = 0; index < clients.size(); index++) {
      clients.get(index).client().update(clients.get(index).player().next());
    }
  }

  /** Fails a benchmark that did not do the work that it claims. */
  static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalStateException(otherwise);
    }
  }

  private record Playing(GameClient<Move> client, Restless player) {}
}
