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
import java.util.HashMap;
import java.util.Map;

/**
 * A kind that is declared as predicted everywhere, but cannot move without its secret. It changes
 * hands with no jump.
 */
final class Drones extends Feature {
  private static final float RADIUS = 10;
  // A change of timeline is up to two metres at 10 m/s, of which a frame shows a fifth.
  private static final float MAX_STRIDE = 0.75f;

  private final Map<MatchClient<Move>, Vec3> lastDrawn = new HashMap<>();
  private long ownerId;
  private long handedOverTick;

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
    if (!referee.isCalm()) {
      return;
    }
    Vec3 before = lastDrawn.remove(client);
    boolean judging = referee.isExacting() && referee.hasRoomToSpare(client);
    boolean anothers =
        client.game().playerId() != ownerId
            && client.game().viewTick() > handedOverTick + settings.tickRate() / 4.0;
    for (EntityView<Drone> drone : client.game().entities(Drone.class)) {
      Vec3 drawn = drone.rendered().position();
      lastDrawn.put(client, drawn);
      if (judging && anothers && (drone.isPredicted() || drone.authoritative().bearing() != 0)) {
        referee.foul(
            "Another's drone is predicted by %s, or shows its secret: %s.",
            client, drone.authoritative());
      }
      if (judging && before != null && drawn.distance(before) > MAX_STRIDE) {
        referee.foul("The drone jumped %.2f m in a frame of %s.", drawn.distance(before), client);
      }
    }
  }

  private void handOver(ServerWorld world) {
    if (aboutEvery(2)) {
      Player owner = anyoneOrNobody(world);
      only(world, Drone.class).setOwner(owner);
      handedOverTick = world.tick();
      ownerId = owner == null ? 0 : owner.id();
    }
  }
}
