package dev.netcode.server;

import dev.netcode.replication.ReplicatedEntity;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** The game's filter for one player. What it throws on stays hidden. */
final class VisibilityFilter implements Predicate<ReplicatedEntity<?>> {
  private final Player player;
  private final BiPredicate<Player, ServerEntity<?>> filter;
  private final EntityStore entities;

  VisibilityFilter(
      Player player, BiPredicate<Player, ServerEntity<?>> filter, EntityStore entities) {
    this.player = player;
    this.filter = filter;
    this.entities = entities;
  }

  @Override
  public boolean test(ReplicatedEntity<?> entity) {
    try {
      return filter.test(player, (ServerBody<?>) entity);
    } catch (Throwable thrown) {
      entities.faults.report(
          "The visibility of " + entity + " to " + player, entity.id(), entities.tick, thrown);
      return false;
    }
  }
}
