package dev.netcode.arena.server;

import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Pilot;
import dev.netcode.arena.rules.Referee;
import dev.netcode.arena.rules.Rules;
import dev.netcode.client.GameClient;
import dev.netcode.server.ServerWorld;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.LocalServer;
import java.util.ArrayList;
import java.util.List;

/** Clients inside the server's process, which play one frame in each of its ticks. */
final class Bots {
  private static final List<String> NAMES =
      List.of("Bolt", "Cog", "Dynamo", "Flux", "Gasket", "Piston", "Rivet", "Servo");

  private final List<Bot> bots = new ArrayList<>();

  Bots(LocalServer transport, String match, int count) {
    for (String name : NAMES.subList(0, count)) {
      GameClient<Controls> client =
          GameClient.builder(Rules.GAME).match(match).build(transport.connect());
      client.send(new Referee.Join(name));
      bots.add(new Bot(client, new Pilot(name.hashCode())));
    }
  }

  void play(ServerWorld world) {
    // A draining server waits for people, not for bots.
    if (world.isDraining() && !haveCompany(world)) {
      bots.forEach(bot -> bot.client.close());
    }
    bots.forEach(bot -> bot.client.update(bot.pilot.steer(bot.client)));
  }

  /** Says whether a person is playing. A bot that found the match full is not a player. */
  boolean haveCompany(ServerWorld world) {
    return world.players().size()
        > bots.stream().filter(bot -> bot.client.state() == ConnectionState.CONNECTED).count();
  }

  private record Bot(GameClient<Controls> client, Pilot pilot) {}
}
