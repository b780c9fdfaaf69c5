package dev.netcode.arena.rules;

import dev.netcode.arena.rules.Fighter.Gear;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.Comparator;

/** Damage and death, which only the server decides. */
public final class Combat {
  static final int GUN_DAMAGE = 12;

  private static final int BLAST_DAMAGE = 70;
  private static final int LAVA_DAMAGE = 10;
  private static final int LAVA_PERIOD_TICKS = 12;
  private static final int RESPAWN_TICKS = 2 * Rules.TICK_RATE;

  private Combat() {}

  /** Judges a shot against the fighters where its shooter saw them, not where they are by now. */
  static void resolveShot(ServerEntity<?> shooter, Shot shot) {
    Player player = shooter.player();
    if (player == null) {
      return;
    }
    player.rewind(Fighter.class).stream()
        .filter(seen -> !seen.id().equals(shooter.id()))
        .filter(seen -> shot.distanceTo(seen.state()) < shot.range())
        .min(Comparator.comparingDouble(seen -> shot.distanceTo(seen.state())))
        .map(Entity::id)
        .map(id -> player.world().find(id, Fighter.class))
        .ifPresent(victim -> hurt(victim, GUN_DAMAGE, shooter.id()));
  }

  static void resolveBlast(ServerEntity<?> rocket, Rocket.Blast blast) {
    for (ServerEntity<Fighter> victim : rocket.world().entities(Fighter.class)) {
      float share = victim.id().equals(blast.shooter()) ? 0.25f : 1;
      float damage = BLAST_DAMAGE * share * blast.strengthAt(victim.state().position());
      hurt(victim, Math.round(damage), blast.shooter());
    }
  }

  static void burn(ServerWorld world) {
    if (world.tick() % LAVA_PERIOD_TICKS != 0) {
      return;
    }
    for (ServerEntity<Fighter> victim : world.entities(Fighter.class)) {
      Fighter fighter = victim.state();
      if (Level.LAVA.contains(fighter.position())
          && fighter.platform().isNone()
          && !fighter.dashing()) {
        hurt(victim, LAVA_DAMAGE, EntityId.NONE);
      }
    }
  }

  private static void hurt(ServerEntity<Fighter> victim, int damage, EntityId attacker) {
    ServerWorld world = victim.world();
    if (damage == 0 || !victim.state().isAlive() || Referee.isRoundOver(world)) {
      return;
    }
    Fighter wounded = victim.state().withHealth(Math.max(0, victim.state().health() - damage));
    victim.emit(new Wound(!wounded.isAlive()));
    if (wounded.isAlive()) {
      victim.set(wounded);
      return;
    }
    victim.set(wounded.with(new Gear(0, RESPAWN_TICKS, 0)).with(wounded.profile().plus(0, 1)));
    ServerEntity<Fighter> killer = world.find(attacker, Fighter.class);
    if (killer == null || attacker.equals(victim.id())) {
      Chat.announce(world, wounded.profile(), "burned up");
    } else {
      killer.set(killer.state().with(killer.state().profile().plus(1, 0)));
      Chat.announce(world, killer.state().profile(), "got " + wounded.profile().name());
    }
  }

  /** The event of a fighter being hurt. */
  public record Wound(boolean fatal) {}
}
