package dev.netcode.prediction;

import dev.netcode.catalog.EntityKind;
import dev.netcode.simulation.EntityIdentity;
import java.util.ArrayList;
import java.util.List;

/**
 * The server's states, as of one snapshot, of all the entities that a client predicts. Reused for
 * each snapshot.
 */
public final class AuthoritativeSnapshot {
  private final List<AuthoritativeState> pool = new ArrayList<>();
  private int size;
  private boolean complete;
  long tick;

  /** Presses with a higher serial may still happen, though their ticks have passed. */
  long settledPress;

  /** False if the server only confirmed the state that the client claimed. */
  boolean causesKnown;

  /** Whether another value stands in for a bulk field of the controlled entity. */
  boolean partial;

  long lateInputTick;
  long serverChangeTick;
  long worldMotorTick;

  /** Empties it for the snapshot of another tick. */
  public void begin(long snapshotTick, long lastSettledPress) {
    tick = snapshotTick;
    settledPress = lastSettledPress;
    size = 0;
    complete = false;
    causesKnown = true;
    partial = false;
    lateInputTick = Long.MIN_VALUE;
    serverChangeTick = Long.MIN_VALUE;
    worldMotorTick = Long.MIN_VALUE;
  }

  /** Notes that the snapshot left nothing out, so an entity that is not listed does not exist. */
  public void markComplete() {
    complete = true;
  }

  /**
   * Lists an entity, which counts as the main controlled one unless {@link
   * AuthoritativeState#replicated} follows. If an id is listed twice, the first counts.
   */
  public AuthoritativeState add(
      EntityIdentity identity, EntityKind<?> kind, Object state, int teleports, int spawnCount) {
    if (size == pool.size()) {
      pool.add(new AuthoritativeState(identity, kind, state));
    }
    AuthoritativeState listed = pool.get(size++);
    listed.identity = identity;
    listed.kind = kind;
    listed.state = state;
    listed.teleports = teleports;
    listed.spawnCount = spawnCount;
    listed.input = null;
    listed.playerId = 0;
    listed.keyedById = false;
    listed.reason = PredictionReason.CONTROLLED;
    listed.tick = tick;
    return listed;
  }

  public long tick() {
    return tick;
  }

  public long settledPress() {
    return settledPress;
  }

  boolean isComplete() {
    return complete;
  }

  int size() {
    return size;
  }

  AuthoritativeState get(int index) {
    return pool.get(index);
  }
}
