package dev.netcode.bridge;

import dev.netcode.game.Entity;
import java.util.List;

/** What the testkit may read of the server's replication to one connection. */
public interface PlayerInspection {
  /** Replaces the player's probe. */
  void watch(ReplicationProbe probe);

  /** Says whether a server entity was near enough, at the last snapshot, to come into view. */
  boolean mustSee(Entity<?> entity);

  /** Says whether a server entity was near enough, at the last snapshot, to stay in view. */
  boolean maySee(Entity<?> entity);

  /**
   * Returns the points around which the player sees at this very moment: their viewpoint if they
   * have one, and the positions of their additional controlled entities.
   */
  List<WorldPoint> viewpoints();

  /** Returns the interest radius, which is infinite if everyone sees everything. */
  float radius();

  /** Says whether the game has a visibility filter for this player. */
  boolean hasFilter();

  /** Says whether the client is known to hold all of the snapshot of a recent tick. */
  boolean isAcknowledged(long tick);

  /** Says whether it had said so before it sent the input of a tick, or that is long ago. */
  boolean wasAcknowledgedBefore(long tick, long inputTick);

  /** Says whether every client predicts the entities of a kind. */
  boolean isPredictedByAll(Class<?> kind);

  /** Says whether the last snapshot had the client predict an entity by distance. */
  boolean isNearby(long id);

  /**
   * Returns the last tick at which the server began or ceased to have the client predict an entity
   * by distance, or the least long if it remembers none. It takes time in proportion to the view.
   */
  long nearbyChangedAt(long id);

  /** Says whether the byte budget made the last snapshot leave out entities. */
  boolean isRationed();
}
