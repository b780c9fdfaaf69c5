package dev.netcode.testkit.stage;

import dev.netcode.catalog.EntityKind;
import dev.netcode.recording.WorldChange;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.EntityIdentity;

/** An entity on a stage. */
public final class TrialEntity<S> extends Body<S> {
  private WorldChange.Moved settled;
  long player;

  TrialEntity(EntityKind<S> kind, WorldChange.Spawned spawn) {
    super(
        EntityIdentity.ofRoot(spawn.id(), spawn.spawnOrigin()),
        kind,
        kind.schema().type().cast(spawn.state()));
    settled = new WorldChange.Moved(spawn.id(), spawn.state(), spawn.teleports());
    settle(settled);
  }

  /** Returns the id of the player who controls it, or 0. */
  public long player() {
    return player;
  }

  /** Returns its state, leaving aside a tick that is being tried. */
  WorldChange.Moved settled() {
    return settled;
  }

  void settle(WorldChange.Moved move) {
    settled = move;
    place(kind().schema().type().cast(move.state()), move.teleports());
  }
}
