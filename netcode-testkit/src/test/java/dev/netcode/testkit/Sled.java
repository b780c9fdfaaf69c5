package dev.netcode.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.field.Tolerance;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.network.Route;
import java.util.function.Supplier;

/** The smallest game that moves and counts presses, for tests of the match itself. */
record Sled(@Position @Quantized(step = 0.01) @Tolerance(0.05) Vec3 position, int honks) {
  static final Route ROUTE = Route.roundTrip(ofMillis(100));
  static final Motor<Sled, Pull> MOTOR =
      (sled, pull, step) ->
          new Sled(
              sled.position().plus(new Vec3(pull.speed() * step.dt(), 0, 0)),
              sled.honks() + (pull.honk() ? 1 : 0));
  static final Game<Pull> GAME = game(() -> MOTOR);

  record Pull(int speed, @Press boolean honk) {}

  static Game<Pull> game(Supplier<Motor<Sled, Pull>> motors) {
    return Game.builder("sleds", Pull.class).entity(Sled.class, motors).build();
  }

  static GameServerBuilder<Pull> server(Game<Pull> game) {
    return GameServer.builder(game).onJoin(player -> player.spawn(new Sled(Vec3.ZERO, 0)));
  }

  static void shoveAll(Match<?> match, float distance) {
    for (ServerEntity<Sled> sled : match.world().entities(Sled.class)) {
      sled.set(
          new Sled(sled.state().position().plus(new Vec3(0, 0, distance)), sled.state().honks()));
    }
  }

  /** Delays the downlink for longer than a history of 30 ticks, and drains it gradually. */
  static void overrun(Match<?> match, MatchClient<?> client) {
    for (int millis = 800; millis >= 50; millis -= 50) {
      int latencyMillis = millis;
      client.setRoute(ROUTE.withDown(link -> link.withLatency(ofMillis(latencyMillis))));
      match.run(ofMillis(100));
    }
    match.run(ofSeconds(1));
  }
}
