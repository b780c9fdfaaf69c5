package dev.netcode.prediction;

import dev.netcode.catalog.EntityKind;
import dev.netcode.simulation.EntityIdentity;
import org.jspecify.annotations.Nullable;

/** The server's state of one predicted entity. Instances are reused. */
public final class AuthoritativeState {
  EntityIdentity identity;
  EntityKind<?> kind;
  Object state;
  int teleports;
  int spawnCount;
  PredictionReason reason = PredictionReason.CONTROLLED;
  @Nullable Object input;

  /** The player that an onlooker's row names, or 0. */
  long playerId;

  /** Whether the server has said that the entity is keyed by its id. */
  public boolean keyedById;

  /**
   * The tick of this state. It is older than the snapshot if the snapshot may have left out a
   * change.
   */
  long tick;

  AuthoritativeState(EntityIdentity identity, EntityKind<?> kind, Object state) {
    this.identity = identity;
    this.kind = kind;
    this.state = state;
  }

  /** Describes an entity other than the main controlled one, as of a tick. */
  public void replicated(
      PredictionReason why, @Nullable Object relayedInput, long shownPlayerId, long asOfTick) {
    playerId = shownPlayerId;
    reason = why;
    input = relayedInput;
    tick = asOfTick;
  }
}
