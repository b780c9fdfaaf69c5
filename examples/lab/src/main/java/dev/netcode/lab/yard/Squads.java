package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Players control several entities at once, which change hands, and each view names its entity's
 * player. Now and then a player's runner becomes an additional entity, so that the other features
 * check that path too.
 */
final class Squads extends Feature {
  private static final int MAX_MATES = 5;
  private static final int SPARK_TICKS = 12;
  private static final float SPEED = 4;

  // Every player that each mate may have had.
  private final Map<EntityId, Set<Long>> playersByMate = new HashMap<>();

  /** It moves by its player's stick, and makes a spark for each jump. */
  record Mate(@Position @Quantized(step = 0.01) Vec3 position) {
    Mate simulate(Move move, Step step) {
      if (move.jump()) {
        step.emit(new Hopped(move.serial()));
        step.spawn(new Spark(position, step.self(), SPARK_TICKS));
      }
      Vec3 moved = position.plus(Yard.onGround(move.stick()).times(SPEED * step.dt()));
      return moved.length() > 2 * Yard.HALF_WIDTH ? this : new Mate(moved);
    }
  }

  record Spark(@Position @Quantized(step = 0.01) Vec3 position, EntityId mate, int ticksLeft) {
    Spark simulate(Step step) {
      if (ticksLeft == 0) {
        step.remove();
      }
      return new Spark(position, mate, ticksLeft - 1);
    }
  }

  record Hopped(int serial) {}

  Squads(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.entity(Mate.class, () -> Mate::simulate)
        .autonomous(Spark.class, () -> Spark::simulate)
        .event(Hopped.class)
        .showPlayer(Mate.class)
        .showPlayer(Spark.class);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onTick(this::reshuffle);
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    Map<EntityView<Spark>, EntityId> mateBySpark = new HashMap<>();
    builder
        .onAppear(Spark.class, spark -> mateBySpark.put(spark, spark.simulated().mate()))
        .onDisappear(
            Spark.class,
            (spark, why) -> {
              if (!spark.simulated().mate().equals(mateBySpark.remove(spark))) {
                referee.foul(
                    "On %s the spark of one mate turned into that of another: %s.", client, spark);
              }
            });
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    for (EntityView<Mate> mate : client.game().entities(Mate.class)) {
      long player = mate.playerId();
      if ((player != 0 && !playersByMate.getOrDefault(mate.id(), Set.of()).contains(player))
          || (mate.isControlled() && player != client.game().playerId())) {
        referee.foul("On %s, %s shows the wrong player %d.", client, mate, player);
      }
    }
  }

  @Override
  public void drained(Match<Move> match) {
    for (MatchClient<Move> client : match.clients()) {
      for (Player player : match.world().players()) {
        if (player.id() == client.game().playerId() && referee.hasRoomToSpare(client)) {
          List<EntityId> onServer =
              player.allControlled(Mate.class).stream().map(ServerEntity::id).toList();
          List<EntityId> onClient =
              client.game().allControlled(Mate.class).stream().map(EntityView::id).toList();
          if (!onClient.equals(onServer)) {
            referee.foul(
                "The mates of %s are %s, and on the server %s.", client, onClient, onServer);
          }
        }
      }
    }
  }

  private void reshuffle(ServerWorld world) {
    Player player = aboutEvery(0.3) ? anyoneOrNobody(world) : null;
    if (player == null) {
      return;
    }
    List<ServerEntity<Mate>> mates = world.entities(Mate.class);
    int index = random.nextInt(MAX_MATES);
    if (index >= mates.size()) {
      ServerEntity<Mate> recruit =
          player.spawnAdditional(new Mate(somewhereWithin(Yard.HALF_WIDTH)));
      playersByMate.put(recruit.id(), new HashSet<>(Set.of(player.id())));
      return;
    }
    ServerEntity<Mate> mate = mates.get(index);
    Objects.requireNonNull(playersByMate.get(mate.id())).add(player.id());
    ServerEntity<Runner> runner = player.controlled(Runner.class);
    switch (random.nextInt(10)) {
      case 0 -> mate.remove();
      case 1 -> player.release(mate);
      case 2 -> mate.setOwner(player);
      case 3 -> mate.teleport(new Mate(somewhereWithin(Yard.HALF_WIDTH)));
      case 4, 5 -> {
        player.control(mate);
        if (runner != null) {
          player.controlAdditional(runner);
        }
      }
      default -> player.controlAdditional(mate);
    }
  }
}
