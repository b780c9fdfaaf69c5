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

  /** Describes an entity that this client does not control, as of a tick. */
  public void uncontrolled(PredictionReason why, @Nullable Object relayedInput, long asOfTick) {
    reason = why;
    input = relayedInput;
    tick = asOfTick;
  }
}
