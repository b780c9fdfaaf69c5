package dev.netcode.simulation;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.WireLayout;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.schema.MutablePoint;
import org.jspecify.annotations.Nullable;

/** An entity in the simulation, on a server or on a client: its identity, state and input. */
public class Body<S> implements Entity<S> {
  private final EntityKind<S> kind;
  private EntityId id;
  private EntityIdentity identity;
  private S state;
  private int teleports;

  private int spawnCount;
  private long press;
  private boolean keyedById;
  private @Nullable Object input;
  // The result of the tick in progress, kept aside so that every motor reads the same world.
  S nextState;
  int nextSpawnCount;
  boolean teleporting;

  long lastReadOthersTick = Long.MIN_VALUE;
  // The press of the tick in progress, once its own motor has run.
  long committedPress;

  // What the running world motor has set. It becomes the state only if that motor returns.
  private @Nullable S draft;
  @Nullable WorldMember<S> member;
  long lastWorldMotorTick = Long.MIN_VALUE;
  long lastInexactTick = Long.MIN_VALUE;

  // SimulatedWorld and its indexes keep these.
  boolean inWorld;
  DistanceIndex.@Nullable Item indexed;

  public Body(EntityIdentity identity, EntityKind<S> kind, S state) {
    this.id = new EntityId(identity.id());
    this.kind = kind;
    this.identity = identity;
    this.state = state;
    nextState = state;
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

  public final EntityKind<S> kind() {
    return kind;
  }

  public final SpawnOrigin spawnOrigin() {
    return identity.spawnOrigin();
  }

  public final int teleports() {
    return teleports;
  }

  public final EntityIdentity identity() {
    return identity;
  }

  /** Returns how many entities its motor has spawned in ticks with no press. It wraps. */
  public final int spawnCount() {
    return spawnCount;
  }

  public final void setSpawnCount(int count) {
    spawnCount = count & ((1 << WireLayout.SPAWN_COUNT_BITS) - 1);
  }

  /**
   * Says which of a player's presses its next input holds, or 0 for none. The next tick clears it.
   */
  public final void press(long playerId, long serial) {
    press =
        serial == 0
            ? 0
            : SpawnKeys.ofPress(playerId, serial, keyedById ? id.value() : -kind.index());
  }

  final long press() {
    return press;
  }

  /**
   * Says whether the keys of what its presses spawn depend on its id. They do for one that shares
   * an input with others. Otherwise they depend on its kind, so that a press keeps its spawns when
   * the player gets another entity of that kind.
   */
  public final boolean isKeyedById() {
    return keyedById;
  }

  public final void keyById() {
    keyedById = true;
  }

  /** Returns what its motor is given, or null for a blank input. */
  public final @Nullable Object input() {
    return input;
  }

  /** Returns the last tick in which its motor looked at other entities. */
  public final long lastReadOthersTick() {
    return lastReadOthersTick;
  }

  /** Returns the last tick in which a world motor changed it. */
  public final long lastWorldMotorTick() {
    return lastWorldMotorTick;
  }

  /** Returns the last tick in which a world motor that is not exact changed it. */
  public final long lastInexactTick() {
    return lastInexactTick;
  }

  /** Says whether this endpoint simulates it, rather than only reading it. */
  public boolean isSimulated() {
    return true;
  }

  /** Returns the state as the running world motor sees it. */
  final S latestState() {
    return draft != null ? draft : state();
  }

  final MutablePoint latestPosition(MutablePoint out) {
    return kind.schema().position(latestState(), out);
  }

  final void setDraft(@Nullable S newDraft) {
    draft = newDraft;
    if (indexed != null) {
      indexed.markMoved();
    }
  }

  /** Fills in and returns where it is, which is the origin for a kind with no position. */
  public final MutablePoint position(MutablePoint out) {
    return kind.schema().hasPosition() ? kind.schema().position(state(), out) : out.set(0, 0, 0);
  }

  /** Returns what it stands on, or {@link EntityId#NONE}. */
  public final EntityId platform() {
    return kind.schema().ridesOn(state());
  }

  public final void place(S newState, int newTeleports) {
    state = newState;
    teleports = newTeleports & ((1 << WireLayout.TELEPORT_BITS) - 1);
    if (indexed != null) {
      indexed.markMoved();
    }
  }

  public final void holdInput(@Nullable Object newInput) {
    input = newInput;
  }

  /** Changes its identity. Remove it from its world first, because a world is indexed by id. */
  public final void rename(EntityIdentity newIdentity) {
    id = new EntityId(newIdentity.id());
    identity = newIdentity;
  }

  /**
   * Returns the key of a spawn that it makes in the tick in progress.
   *
   * @param ordinal tells apart its spawns of this kind in this tick
   */
  final int nextSpawnKey(long causingPress, EntityKind<?> spawned, int ordinal) {
    return causingPress != 0
        ? SpawnKeys.of(causingPress, spawned, ordinal)
        : SpawnKeys.of(
            identity.spawnKey(),
            spawned,
            nextSpawnCount++ & ((1 << WireLayout.SPAWN_COUNT_BITS) - 1));
  }

  final boolean commit() {
    committedPress = press;
    press = 0;
    if (nextState == state && !teleporting && nextSpawnCount == spawnCount) {
      return false;
    }
    setSpawnCount(nextSpawnCount);

    place(nextState, teleporting ? teleports + 1 : teleports);
    return true;
  }

  /** Runs an action while this body, which has just teleported, has a state that it left. */
  final void whileAt(Object left, Runnable action) {
    S arrived = state;
    state = kind.schema().type().cast(left);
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
