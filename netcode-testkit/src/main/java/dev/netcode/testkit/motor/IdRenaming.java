package dev.netcode.testkit.motor;

import dev.netcode.catalog.Catalog;
import dev.netcode.field.EntityId;
import dev.netcode.recording.WorldChange;
import dev.netcode.schema.Lane;
import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import dev.netcode.simulation.SpawnOrigin;
import java.util.Objects;
import java.util.function.LongUnaryOperator;

/** Gives entities other ids, in a world and wherever its states and inputs name them. */
record IdRenaming(Catalog<?> catalog, LongUnaryOperator newId) {
  /** Renames one of the changes that make up a saved world. */
  WorldChange apply(WorldChange change) {
    long id = newId.applyAsLong(change.id());
    if (change instanceof WorldChange.Driven driven) {
      return new WorldChange.Driven(id, inside(catalog.input(), driven.input()));
    }
    WorldChange.Spawned spawn = (WorldChange.Spawned) change;
    SpawnOrigin old = spawn.spawnOrigin();
    SpawnOrigin spawnOrigin =
        new SpawnOrigin(newId.applyAsLong(old.origin()), old.birthTick(), old.seed());
    Object state = inside(catalog.kindOf(spawn.state()).schema(), spawn.state());
    return new WorldChange.Spawned(id, 0, spawnOrigin, state, spawn.teleports());
  }

  /** Renames the entity whose motor made a result, and nothing inside the result. */
  WorldChange applyToAuthor(WorldChange result) {
    long id = newId.applyAsLong(result.id());
    if (result instanceof WorldChange.Moved move) {
      return new WorldChange.Moved(id, move.state(), move.teleports());
    }
    if (result instanceof WorldChange.Spawned spawn) {
      long parent = newId.applyAsLong(spawn.parent());
      return new WorldChange.Spawned(
          id, parent, spawn.spawnOrigin(), spawn.state(), spawn.teleports());
    }
    return result instanceof WorldChange.Emitted event
        ? new WorldChange.Emitted(id, event.encoded())
        : new WorldChange.Removed(id);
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
