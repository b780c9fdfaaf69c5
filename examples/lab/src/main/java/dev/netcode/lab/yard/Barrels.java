package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.field.RidesOn;
import dev.netcode.field.Tolerance;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.util.ArrayList;
import java.util.List;

/**
 * Piles of barrels that are predicted by distance. Server code hides them, moves them and hands
 * them over, and the {@link BarrelEngine} rolls and breaks them.
 */
final class Barrels extends Feature {
  private static final int PILES = 3;

  private final int count;
  private final List<Vec3> piles = new ArrayList<>();

  /** It breaks when it has been kicked often enough. */
  record Barrel(
      @Position @Quantized(step = 0.01) Vec3 position,
      @Quantized(step = 0.01) Vec3 velocity,
      Team seenBy,
      int kicks) {
    Barrel moving(Vec3 newPosition, Vec3 newVelocity) {
      return new Barrel(newPosition, newVelocity, seenBy, kicks);
    }
  }

  /** It rides a barrel, and is drawn delayed even when that is predicted. */
  record Limpet(@Position @Quantized(step = 0.01) Vec3 position, @RidesOn EntityId barrel) {}

  /** It never rests, and no two ends agree on it exactly. */
  record Top(@Position Vec3 position, @Tolerance(0.01) float lean) {}

  record Broke(Team seenBy) {}

  Barrels(Referee referee) {
    super(referee);
    count = random.nextInt(12) == 0 ? 40 : 7;
    for (int pile = 0; pile < PILES; pile++) {
      piles.add(somewhereWithin(10));
    }
  }

  static void declare(Game.Builder<Move> game) {
    game.entity(Barrel.class)
        .entity(Limpet.class)
        .entity(Top.class)
        .predictWithin(Barrel.class, 3, 1.2f)
        .predictWithin(Top.class, 8)
        .event(Broke.class)
        .world(BarrelEngine::new)
        .world(Wobble::new);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onStart(world -> world.spawn(new Top(somewhereWithin(10), 0))).onTick(this::tend);
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    int seat = referee.seatOf(client);
    builder.onTick(
        report -> {
          for (EntityView<Barrel> barrel : client.game().entities(Barrel.class)) {
            if (!barrel.authoritative().seenBy().includes(seat)) {
              referee.foul("Seat %d was sent the hidden %s.", seat, barrel);
            }
          }
        });
  }

  private void tend(ServerWorld world) {
    if (world.entities(Barrel.class).size() < count) {
      Vec3 place = piles.get(random.nextInt(PILES)).plus(somewhereWithin(1.5f));
      ServerEntity<Barrel> barrel = world.spawn(new Barrel(place, Vec3.ZERO, anyTeam(), 0));
      if (world.entities(Limpet.class).isEmpty()) {
        world.spawn(new Limpet(place, barrel.id()));
      }
    }
    if (aboutEvery(0.4)) {
      List<ServerEntity<Barrel>> barrels = world.entities(Barrel.class);
      meddle(world, barrels.get(random.nextInt(barrels.size())));
    }
  }

  private void meddle(ServerWorld world, ServerEntity<Barrel> entity) {
    Barrel barrel = entity.state();
    switch (random.nextInt(6)) {
      case 0 -> entity.teleport(barrel.moving(somewhereWithin(15), Vec3.ZERO));
      case 1 -> entity.set(barrel.moving(barrel.position(), somewhereWithin(8)));
      case 2 -> entity.remove();
      // A player is sent what they own, hidden or not, so only barrels that all may see are owned.
      case 3 -> entity.setOwner(barrel.seenBy() == Team.ALL ? anyoneOrNobody(world) : null);
      default -> {
        entity.setOwner(null);
        entity.set(new Barrel(barrel.position(), barrel.velocity(), anyTeam(), barrel.kicks()));
      }
    }
  }

  private Team anyTeam() {
    return random.nextInt(3) == 0 ? Team.of(random.nextInt(2)) : Team.ALL;
  }

  /** An inexact world motor: its result depends a little on how often it has run. */
  private static final class Wobble implements WorldMotor<Move> {
    private int runs;

    @Override
    public void simulate(WorldStep<Move> world) {
      float drift = 1e-4f * (runs++ % 7);
      for (Member<Top> top : world.entities(Top.class)) {
        if (top.isPredicted()) {
          top.set(new Top(top.state().position(), top.state().lean() + drift));
        }
      }
    }

    @Override
    public boolean isExact() {
      return false;
    }
  }
}
