package dev.netcode.carball.rules;

import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.List;

/** The whole game on one page: what travels, what is predicted, and what the server decides. */
public final class Rules {
  public static final int CARS = 4;
  public static final int CRATES = 200;
  public static final List<Class<? extends Solid>> SOLIDS =
      List.of(Car.class, Ball.class, Crate.class);

  public static final Game<Drive> GAME =
      predictingNearCrates(entities())
          .world(() -> new Physics<>(Pitch.STANDARD.newEngine(), SOLIDS))
          .build();

  private Rules() {}

  /** Returns the game without its physics, and with no word on predicting crates. */
  public static Game.Builder<Drive> entities() {
    return Game.builder("carball 1", Drive.class)
        .tickRate(60)
        .entity(Car.class, () -> Car::steer)
        .entity(Ball.class)
        .entity(Crate.class)
        .entity(Score.class)
        .predictEverywhere(Car.class)
        .predictEverywhere(Ball.class);
  }

  /** A car and a crate can touch at 2.4 m between their centres, and two crates at 1.42 m. */
  public static Game.Builder<Drive> predictingNearCrates(Game.Builder<Drive> game) {
    return game.predictWithin(Crate.class, 3, 1.45f);
  }

  /** Returns the server of a standard match, still without a transport. */
  public static GameServerBuilder<Drive> server() {
    return server(GAME, Pitch.STANDARD, CRATES, 1);
  }

  /** Returns the server of a match whose crates are laid out from a seed. */
  public static GameServerBuilder<Drive> server(
      Game<Drive> game, Pitch pitch, int crates, long seed) {
    return GameServer.builder(game)
        .maxPlayers(CARS)
        .onStart(world -> setUp(world, pitch.cratePlaces(crates, seed)))
        .onJoin(player -> player.control(botCars(player.world()).get(0)))
        .onLeave((player, why) -> leaveCarToBot(player))
        .onTick(world -> countGoal(world, pitch))
        .onTick(world -> driveBots(world, pitch));
  }

  private static void setUp(ServerWorld world, List<Vec2> cratePlaces) {
    world.spawn(new Score(0, 0));
    world.spawn(new Ball(Motion.at(Vec2.ZERO, 0)));
    for (int index = 0; index < CARS; index++) {
      boolean blue = index % 2 == 0;
      Vec2 place = new Vec2(blue ? -10 : 10, index < 2 ? 3 : -2);
      world.spawn(new Car(Motion.at(place, blue ? 0 : (float) Math.PI), blue));
    }
    cratePlaces.forEach(place -> world.spawn(new Crate(Motion.at(place, 0))));
  }

  private static void leaveCarToBot(Player player) {
    ServerEntity<Car> car = player.controlled(Car.class);
    if (car != null) {
      car.setOwner(null);
    }
  }

  private static void countGoal(ServerWorld world, Pitch pitch) {
    ServerEntity<Ball> ball = world.entities(Ball.class).get(0);
    float x = ball.state().motion().position().x();
    if (Math.abs(x) > pitch.halfLength() + Ball.RADIUS) {
      ServerEntity<Score> score = world.entities(Score.class).get(0);
      Score old = score.state();
      score.set(new Score(old.blue() + (x > 0 ? 1 : 0), old.orange() + (x < 0 ? 1 : 0)));
      ball.teleport(new Ball(Motion.at(Vec2.ZERO, 0)));
    }
  }

  private static void driveBots(ServerWorld world, Pitch pitch) {
    Ball ball = world.entities(Ball.class).get(0).state();
    for (ServerEntity<Car> car : botCars(world)) {
      car.setInput(Chaser.drive(car.id(), car.state(), ball, pitch, world.tick()));
    }
  }

  private static List<ServerEntity<Car>> botCars(ServerWorld world) {
    return world.entities(Car.class).stream().filter(car -> car.player() == null).toList();
  }
}
