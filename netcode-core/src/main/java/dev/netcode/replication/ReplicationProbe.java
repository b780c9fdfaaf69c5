package dev.netcode.replication;

import dev.netcode.catalog.EntityKind;
import dev.netcode.game.Entity;
import java.util.List;

/**
 * Sees what a server decides for one client, so that the testkit can judge it without running the
 * game's filter or a rewind of its own. A probe changes nothing and must not throw.
 */
public interface ReplicationProbe {
  /** The game's filter has said whether this client may see an entity. */
  void filtered(ReplicatedEntity<?> entity, boolean allowed);

  /** A snapshot is being sent. Its first part's events are written, and its entities chosen. */
  void planned(long tick);

  /**
   * The game has asked for a rewind.
   *
   * @param viewTick the moment that the server went back to
   * @param inputTick the tick of the input, or of the first of the presses in a row that it ends
   */
  <S> void rewound(EntityKind<S> kind, double viewTick, long inputTick, List<Entity<S>> seen);
}
