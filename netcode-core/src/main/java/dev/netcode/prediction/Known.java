package dev.netcode.prediction;

import dev.netcode.catalog.Kind;
import dev.netcode.simulation.Lineage;
import org.jspecify.annotations.Nullable;

/** What the server said about one predicted entity. Instances are reused. */
public final class Known {
  long id;
  Kind<?> kind;
  Lineage lineage;
  Object state;
  int teleports;
  @Nullable Object input;
  boolean owned;
  boolean controlled;
  boolean current;
  @Nullable PredictedBody<?> body;

  Known(Kind<?> kind, Lineage lineage, Object state) {
    this.kind = kind;
    this.lineage = lineage;
    this.state = state;
  }

  /**
   * Describes an entity that this client does not control.
   *
   * @param isCurrent whether the state is known to be that of the snapshot, rather than older
   */
  public void uncontrolled(boolean isOwned, @Nullable Object relayedInput, boolean isCurrent) {
    controlled = false;
    owned = isOwned;
    input = relayedInput;
    current = isCurrent;
  }
}
