package dev.netcode.arena.rules;

import dev.netcode.arena.rules.Fighter.Gear;
import dev.netcode.field.Position;
import dev.netcode.math.Vec2;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;

/** Health or rockets. The server hands them out, because two players may reach for the same one. */
public record Pickup(@Position Vec2 position, Kind kind, long readyTick) {
  private static final float REACH = Fighter.RADIUS + 0.4f;
  private static final int REFILL_TICKS = 10 * Rules.TICK_RATE;

  public boolean isReadyAt(double tick) {
    return tick >= (double) readyTick;
  }

  static void handOut(ServerWorld world) {
    for (ServerEntity<Pickup> entity : world.entities(Pickup.class)) {
      for (ServerEntity<Fighter> fighter : world.entities(Fighter.class)) {
        Pickup pickup = entity.state();
        Fighter before = fighter.state();
        if (pickup.isReadyAt((double) world.tick())
            && before.isAlive()
            && before.position().distance(pickup.position) < REACH
            && !pickup.givenTo(before).equals(before)) {
          fighter.set(pickup.givenTo(before));
          entity.set(new Pickup(pickup.position, pickup.kind, world.tick() + REFILL_TICKS));
        }
      }
    }
  }

  private Fighter givenTo(Fighter fighter) {
    Gear gear = fighter.gear();
    int rockets = Math.min(Gear.MAX_ROCKETS, gear.rockets() + 3);
    return switch (kind) {
      case HEALTH -> fighter.withHealth(Math.min(Fighter.FULL_HEALTH, fighter.health() + 50));
      case ROCKETS -> fighter.with(new Gear(rockets, gear.reloadTicks(), gear.dashTicks()));
    };
  }

  /** What a pickup gives. */
  public enum Kind {
    HEALTH,
    ROCKETS
  }
}
