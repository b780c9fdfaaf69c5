package dev.netcode.simulation;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Form;
import dev.netcode.catalog.Kind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.math.Vec3;
import org.jspecify.annotations.Nullable;

/** An entity as the simulation holds it, on either side. */
public class Body<S> implements Entity<S> {
  private final Kind<S> kind;
  private EntityId id;
  private Lineage lineage;
  private S state;
  private int teleports;
  private @Nullable Object input;
  // The result of the tick in progress, kept aside so that every motor reads the same world.
  S nextState;
  boolean teleporting;
  private S previousState;
  long lastReadOthersTick = Long.MIN_VALUE;

  public Body(long id, Kind<S> kind, Lineage lineage, S state) {
    this.id = new EntityId(id);
    this.kind = kind;
    this.lineage = lineage;
    this.state = state;
    nextState = state;
    previousState = state;
  }

  /** Reads an id, or any other count that a server keeps from zero. */
  public static long readId(BitReader in) {
    long id = in.readUnsigned();
    if (id >= Catalog.FIRST_PROVISIONAL_ID) {
      throw new MalformedException("an id is out of range");
    }
    return id;
  }

  @Override
  public final EntityId id() {
    return id;
  }

  @Override
  public S state() {
    return state;
  }

  public final Kind<S> kind() {
    return kind;
  }

  public final Lineage lineage() {
    return lineage;
  }

  public final int teleports() {
    return teleports;
  }

  /** Returns what its motor is given, or null for a blank input. */
  public final @Nullable Object input() {
    return input;
  }

  /** Returns the last tick in which its motor looked at other entities. */
  public final long lastReadOthersTick() {
    return lastReadOthersTick;
  }

  /** Returns where it is, or the origin for a kind with no position. */
  public final Vec3 position() {
    return kind.schema().hasPosition() ? kind.schema().position(state()) : Vec3.ZERO;
  }

  public final void place(S newState, int newTeleports) {
    state = newState;
    teleports = newTeleports & ((1 << Form.TELEPORT_BITS) - 1);
  }

  public final void drive(@Nullable Object newInput) {
    input = newInput;
  }

  /** Changes who it is. It must not be in a world meanwhile. */
  public final void rename(long newId, Lineage newLineage) {
    id = new EntityId(newId);
    lineage = newLineage;
  }

  final boolean commit() {
    if (nextState == state && !teleporting) {
      return false;
    }
    if (teleporting) {
      previousState = state;
    }
    place(nextState, teleporting ? teleports + 1 : teleports);
    return true;
  }

  /** Runs an action while this body, which has just teleported, has the state that it left. */
  final void whileAtStartOfTick(Runnable action) {
    S arrived = state;
    state = previousState;
    try {
      action.run();
    } finally {
      state = arrived;
    }
  }

  @Override
  public String toString() {
    return kind.name() + " " + id.value();
  }
}
