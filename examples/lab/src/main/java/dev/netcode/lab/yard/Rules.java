package dev.netcode.lab.yard;

import dev.netcode.game.Game;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;

/**
 * What a seed picks of the game's declaration.
 *
 * @param interactions whether it has world motors and prediction by distance
 */
record Rules(int tickRate, int ticksPerSnapshot, boolean predictsTurntable, boolean interactions) {
  // Compiling a game takes as long as playing it.
  private static final Map<Rules, Game<Move>> GAMES = new ConcurrentHashMap<>();

  static Rules pick(RandomGenerator random, boolean interactions) {
    // Fewer variants are fewer games to compile.
    boolean predictsTurntable = random.nextBoolean() || interactions;
    return switch (random.nextInt(20)) {
      case 0 -> new Rules(128, random.nextBoolean() ? 2 : 4, predictsTurntable, interactions);
      case 1, 2 -> new Rules(60, 1, predictsTurntable, interactions);
      case 3, 4, 5, 6, 7 -> new Rules(60, 2, predictsTurntable, interactions);
      case 8, 9 -> new Rules(60, random.nextBoolean() ? 3 : 6, predictsTurntable, interactions);
      case 10, 11, 12 -> new Rules(30, 1, predictsTurntable, interactions);
      case 13, 14, 15, 16 -> new Rules(30, 2, predictsTurntable, interactions);
      default -> new Rules(20, random.nextInt(1, 3), predictsTurntable, interactions);
    };
  }

  Game<Move> game() {
    return GAMES.computeIfAbsent(this, Rules::declare);
  }

  private Game<Move> declare() {
    Game.Builder<Move> game =
        Game.builder("yard", Move.class)
            .tickRate(tickRate)
            .snapshotRate(tickRate / ticksPerSnapshot)
            .entity(Runner.class, () -> interactions ? Stomps::runAndAim : Runner::simulate)
            .entity(Cart.class, () -> Cart::simulate)
            .autonomous(Lift.class, () -> Lift::simulate)
            .autonomous(Ball.class, () -> Ball::simulate)
            .autonomous(Rocket.class, () -> Rocket::simulate)
            .entity(Crate.class)
            .entity(Beacon.class)
            .showPlayer(Runner.class)
            .showPlayer(Cart.class)
            .predictEverywhere(Cart.class)
            .predictEverywhere(Ball.class)
            .event(Happenings.Jumped.class)
            .event(Happenings.Burst.class)
            .event(Happenings.Bounced.class)
            .event(Happenings.Knock.class)
            .message(Happenings.Note.class)
            .message(Happenings.Parcel.class);
    Audiences.declare(game);
    Bells.declare(game);
    Drones.declare(game);
    Flood.declare(game);
    Gauges.declare(game);
    Gifts.declare(game);
    Guests.declare(game);
    Rides.declare(game, predictsTurntable);
    Rockets.declare(game);
    Squads.declare(game);
    Bags.declare(game);
    Targets.declare(game);
    Turrets.declare(game);
    if (interactions) {
      Pickups.declare(game);
      Stomps.declare(game);
      Barrels.declare(game);
      Gremlins.declare(game);
    }
    return game.build();
  }
}
