package dev.netcode.arena.rules;

import dev.netcode.arena.rules.Fighter.Profile;
import dev.netcode.field.MaxLength;
import dev.netcode.math.Vec2;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Brings fighters into the arena, and starts and ends rounds. */
public final class Referee {
  private Referee() {}

  /** Says whether the round's time has run out. The first round starts with the first fighter. */
  public static boolean isRoundOver(ServerWorld world) {
    return world.entities(Round.class).stream()
        .anyMatch(round -> round.state().isOverAt(world.tick()));
  }

  static void join(Player player, Join join) {
    ServerWorld world = player.world();
    if (player.controlled(Fighter.class) != null) {
      return;
    }
    if (world.entities(Round.class).isEmpty()) {
      world.spawn(new Round(world.tick() + Round.PLAY_TICKS));
    }
    int seat = freeSeat(world);
    String name = Chat.oneLine(join.name());
    Profile profile = new Profile(name.isEmpty() ? "Player " + (seat + 1) : name, seat, 0, 0);
    player.spawn(Fighter.fresh(safestSpawn(world), profile));
    Chat.announce(world, profile, "joined");
  }

  static void respawn(ServerWorld world) {
    for (ServerEntity<Fighter> entity : world.entities(Fighter.class)) {
      Fighter fighter = entity.state();
      if (!fighter.isAlive() && fighter.gear().reloadTicks() == 0) {
        entity.teleport(Fighter.fresh(safestSpawn(world), fighter.profile()));
      }
    }
  }

  static void keepTime(ServerWorld world) {
    for (ServerEntity<Round> round : world.entities(Round.class)) {
      if (world.tick() < round.state().endTick() + Round.PAUSE_TICKS) {
        return;
      }
      if (world.isDraining()) {
        world.players().forEach(player -> player.kick("The match is over."));
        return;
      }
      round.set(new Round(world.tick() + Round.PLAY_TICKS));
      for (ServerEntity<Fighter> fighter : world.entities(Fighter.class)) {
        Profile old = fighter.state().profile();
        Profile reset = new Profile(old.name(), old.seat(), 0, 0);
        fighter.teleport(Fighter.fresh(safestSpawn(world), reset));
      }
    }
  }

  private static int freeSeat(ServerWorld world) {
    List<Integer> taken =
        world.entities(Fighter.class).stream().map(each -> each.state().profile().seat()).toList();
    int seat = 0;
    while (taken.contains(seat)) {
      seat++;
    }
    return seat;
  }

  private static Vec2 safestSpawn(ServerWorld world) {
    return Collections.max(
        Level.SPAWNS, Comparator.comparingDouble(spawn -> distanceToAnyone(world, spawn)));
  }

  private static double distanceToAnyone(ServerWorld world, Vec2 point) {
    return world.entities(Fighter.class).stream()
        .mapToDouble(fighter -> fighter.state().position().distance(point))
        .min()
        .orElse(0);
  }

  /** A client's first message, which gets it a fighter. */
  public record Join(@MaxLength(Profile.MAX_NAME_LENGTH) String name) {}
}
