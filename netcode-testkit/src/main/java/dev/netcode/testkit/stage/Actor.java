package dev.netcode.testkit.stage;

import dev.netcode.catalog.Kind;
import dev.netcode.recording.Change;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.Identity;

/** An entity on a stage. */
public final class Actor<S> extends Body<S> {
  private Change.Moved settled;
  long player;

  Actor(Kind<S> kind, Change.Spawned spawn) {
    super(
        Identity.ofRoot(spawn.id(), spawn.lineage()),
        kind,
        kind.schema().type().cast(spawn.state()));
    settled = new Change.Moved(spawn.id(), spawn.state(), spawn.teleports());
    settle(settled);
  }

  /** Returns the id of the player who controls it, or 0. */
  public long player() {
    return player;
  }

  /** Returns its state, leaving aside a tick that is being tried. */
  Change.Moved settled() {
    return settled;
  }

  void settle(Change.Moved move) {
    settled = move;
    place(kind().schema().type().cast(move.state()), move.teleports());
  }
}
