package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;

/** A kind that is declared as predicted everywhere, but cannot move without its secret. */
final class Drones extends Feature {
  private static final float RADIUS = 6;

  private long ownerId;

  /** It circles the middle of the yard. Without its bearing it would be predicted elsewhere. */
  record Drone(@Position @Quantized(step = 0.01) Vec3 position, @OwnerOnly float bearing) {
    static Drone at(float bearing) {
      return new Drone(Rides.onCircle(bearing, RADIUS), bearing);
    }

    Drone simulate(Step step) {
      return at(bearing + step.dt());
    }
  }

  Drones(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.autonomous(Drone.class, () -> Drone::simulate).predictEverywhere(Drone.class);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server
        .onStart(world -> world.spawn(Drone.at(1)))
        .onTick(this::handOver)
        .onLeave((player, why) -> keep(Drone.class, player));
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    if (!referee.isExacting()
        || client.game().playerId() == ownerId
        || !referee.hasRoomToSpare(client)) {
      return;
    }
    for (EntityView<Drone> drone : client.game().entities(Drone.class)) {
      if (drone.isPredicted() || drone.authoritative().bearing() != 0) {
        referee.foul(
            "Another's drone is predicted by %s, or shows its secret: %s.",
            client, drone.authoritative());
      }
    }
  }

  private void handOver(ServerWorld world) {
    if (!referee.isCalm() && aboutEvery(6)) {
      Player owner = anyoneOrNobody(world);
      only(world, Drone.class).setOwner(owner);
      ownerId = owner == null ? 0 : owner.id();
    }
  }
}
