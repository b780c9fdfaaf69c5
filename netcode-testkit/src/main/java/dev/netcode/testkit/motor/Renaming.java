package dev.netcode.testkit.motor;

import dev.netcode.catalog.Catalog;
import dev.netcode.field.EntityId;
import dev.netcode.recording.Change;
import dev.netcode.schema.Lane;
import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import dev.netcode.simulation.Lineage;
import java.util.Objects;
import java.util.function.LongUnaryOperator;

/** Gives entities other ids, in a world and wherever its states and inputs name them. */
record Renaming(Catalog<?> catalog, LongUnaryOperator newId) {
  /** Renames one of the changes that make up a saved world. */
  Change apply(Change change) {
    long id = newId.applyAsLong(change.id());
    if (change instanceof Change.Driven driven) {
      return new Change.Driven(id, inside(catalog.input(), driven.input()));
    }
    Change.Spawned spawn = (Change.Spawned) change;
    Lineage old = spawn.lineage();
    Lineage lineage = new Lineage(newId.applyAsLong(old.origin()), old.birthTick(), old.seed());
    Object state = inside(catalog.kindOf(spawn.state()).schema(), spawn.state());
    return new Change.Spawned(id, 0, lineage, state, spawn.teleports());
  }

  /** Renames the entity whose motor made a result, and nothing inside the result. */
  Change applyToAuthor(Change result) {
    long id = newId.applyAsLong(result.id());
    if (result instanceof Change.Moved move) {
      return new Change.Moved(id, move.state(), move.teleports());
    }
    if (result instanceof Change.Spawned spawn) {
      long parent = newId.applyAsLong(spawn.parent());
      return new Change.Spawned(id, parent, spawn.lineage(), spawn.state(), spawn.teleports());
    }
    return result instanceof Change.Emitted event
        ? new Change.Emitted(id, event.encoded())
        : new Change.Removed(id);
  }

  /** Says whether two values are equal, or name the same entity before and after. */
  boolean isSame(Object before, Object after) {
    return Objects.deepEquals(before, after)
        || (before instanceof EntityId id
            && after.equals(new EntityId(newId.applyAsLong(id.value()))));
  }

  private <R> Object inside(Schema<R> schema, Object value) {
    Layout<R> layout = schema.exact();
    long[] lanes = new long[layout.size()];
    layout.pack(schema.type().cast(value), lanes, 0);
    for (int index = 0; index < lanes.length; index++) {
      Lane lane = layout.lanes().get(index);
      // No other symbol is as wide as an id.
      if (lane.shape() == Lane.Shape.SYMBOL && lane.bits() == Long.SIZE) {
        lanes[index] = newId.applyAsLong(lanes[index]);
      }
    }
    return layout.unpack(lanes, 0);
  }
}
