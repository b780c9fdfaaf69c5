package dev.netcode.catalog;

import dev.netcode.schema.Lane;
import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The row of integers in which one kind of entity travels to one {@link Audience}. The row holds
 * the state's lanes; then a count of the changes to its bulk fields, if it has any; then the
 * relayed input, if the audience predicts the entity with it; then the lane about its player, if it
 * has one; then the count of spawns, if the audience runs a motor on it; and last the count of
 * teleports.
 */
public final class WireLayout<S> {
  /** Teleports are counted modulo 256, so that many in one gap between snapshots still show. */
  public static final int TELEPORT_BITS = 8;

  /** Spawns are counted modulo this many bits, which is far more than are ever unconfirmed. */
  public static final int SPAWN_COUNT_BITS = 16;

  private static final Lane SPAWN_COUNT = new Lane("(spawns)", SPAWN_COUNT_BITS, Lane.Shape.SYMBOL);
  private static final Lane BULK_REVISION = new Lane("(bulk)", Byte.SIZE, Lane.Shape.SYMBOL);
  private static final Lane TELEPORTS = new Lane("(teleports)", TELEPORT_BITS, Lane.Shape.SYMBOL);

  private static final int PLAYER_BITS = 48;
  private static final Lane PLAYER = new Lane("(player)", PLAYER_BITS, Lane.Shape.SYMBOL);
  private static final int KEYED_BY_ID = 4;
  private static final Lane CONTROL = new Lane("(control)", 3, Lane.Shape.SYMBOL);

  private final EntityKind<S> kind;
  private final Audience audience;
  private final boolean countsSpawns;
  private final Layout<S> layout;
  private final @Nullable Schema<?> relayed;
  private final int[] pressLanes;
  private final int inputLane;
  // The index of the lane that tells an owner whether their input controls the entity, or tells an
  // onlooker who its player is. It is -1 if the row has neither.
  private final int playerLane;
  private final List<Lane> lanes = new ArrayList<>();

  private WireLayout(EntityKind<S> kind, Audience audience, Catalog<?> catalog) {
    Schema<?> input = catalog.input();
    this.kind = kind;
    this.audience = audience;
    countsSpawns =
        isPredicted()
            && (kind.controlMode() != ControlMode.SERVER || !catalog.worldMotors().isEmpty());
    Schema<S> schema = kind.schema();
    layout = isOwned() ? schema.exact() : isPredicted() ? schema.predicted() : schema.rounded();
    relayed = isPredicted() && kind.controlMode() == ControlMode.INPUT ? input : null;
    pressLanes = input.pressLanes();
    lanes.addAll(layout.lanes());
    if (hasBulk()) {
      lanes.add(BULK_REVISION);
    }
    inputLane = lanes.size();
    if (relayed != null) {
      for (Lane lane : input.rounded().lanes()) {
        lanes.add(lane.at("(input)." + lane.path()));
      }
    }
    boolean hasPlayerLane =
        isOwned() ? kind.controlMode() == ControlMode.INPUT : kind.showsPlayer();
    playerLane = hasPlayerLane ? lanes.size() : -1;
    if (hasPlayerLane) {
      lanes.add(isOwned() ? CONTROL : PLAYER);
    }
    if (countsSpawns) {
      lanes.add(SPAWN_COUNT);
    }
    lanes.add(TELEPORTS);
  }

  /** Returns the layouts of every kind, each at its {@link #index()}. */
  public static List<WireLayout<?>> allOf(Catalog<?> catalog) {
    List<WireLayout<?>> wireLayouts = new ArrayList<>();
    for (EntityKind<?> kind : catalog.kinds()) {
      for (Audience audience : Audience.values()) {
        wireLayouts.add(new WireLayout<>(kind, audience, catalog));
      }
    }
    return List.copyOf(wireLayouts);
  }

  @SuppressWarnings("EnumOrdinal") // The order of the audiences is the wire format.
  public static int index(EntityKind<?> kind, Audience audience) {
    return (Audience.PREDICTING.ordinal() + 1) * kind.index() + audience.ordinal();
  }

  public int index() {
    return index(kind, audience);
  }

  public EntityKind<S> kind() {
    return kind;
  }

  public boolean isOwned() {
    return audience == Audience.OWNER;
  }

  public boolean isPredicted() {
    return audience != Audience.DELAYED;
  }

  /**
   * Says whether it is for an entity that is predicted by distance. Such an entity is sent in this
   * layout and in the delayed one at once, so that a client can change between them at any moment.
   */
  public boolean isNearby() {
    return audience == Audience.PREDICTING && kind.predictionRange() != null;
  }

  public Layout<S> layout() {
    return layout;
  }

  public List<Lane> lanes() {
    return lanes;
  }

  /** Says whether the state has bulk fields, even if this audience gets none of them. */
  public boolean hasBulk() {
    return !layout.bulk().isEmpty();
  }

  /**
   * Makes a row differ when a bulk field has changed, so that the entity does not count as resting.
   */
  public void setBulkRevision(long[] row, int revision) {
    row[layout.size()] = BULK_REVISION.wrap(revision);
  }

  public int width() {
    return lanes.size();
  }

  /** Fills a row. Presses are left out of the input, because a client would repeat them. */
  public void pack(
      Object state, @Nullable Object input, int teleports, int spawnCount, long[] row) {
    if (countsSpawns) {
      row[width() - 2] = SPAWN_COUNT.wrap(spawnCount);
    }
    layout.pack(kind.schema().type().cast(state), row, 0);
    if (relayed != null) {
      packInput(relayed, input, row);
    }
    row[width() - 1] = TELEPORTS.wrap(teleports);
  }

  /**
   * Completes a row that {@link #pack} has filled. The owner's row of an additional controlled
   * entity differs from one snapshot to the next, so that it is sent even at rest. Otherwise a
   * client on a short budget could not tell that it had wrongly predicted a move.
   *
   * @param playerId the id of the entity's player, or 0
   */
  public void packPlayer(
      long playerId, boolean additionalControlled, boolean keyedById, long snapshot, long[] row) {
    if (playerLane >= 0) {
      row[playerLane] =
          isOwned()
              ? CONTROL.wrap(
                  additionalControlled ? 1 + (snapshot & 1) + (keyedById ? KEYED_BY_ID : 0) : 0)
              : PLAYER.wrap(playerId);
    }
  }

  /** Returns the id of the player that an onlooker's row names, or 0 if it names none. */
  public long playerId(long[] rows, int offset) {
    return playerLane < 0 || isOwned() ? 0 : rows[offset + playerLane] & ((1L << PLAYER_BITS) - 1);
  }

  /** Says whether an owner's row is that of an entity which they control besides their main one. */
  public boolean isAdditionalControlled(long[] rows, int offset) {
    return playerLane >= 0 && isOwned() && rows[offset + playerLane] != 0;
  }

  /** Says whether the row of an additional controlled entity says that it is keyed by its id. */
  public boolean isKeyedById(long[] rows, int offset) {
    return isAdditionalControlled(rows, offset) && (rows[offset + playerLane] & KEYED_BY_ID) != 0;
  }

  public @Nullable Object input(long[] rows, int offset) {
    return relayed == null ? null : relayed.rounded().unpack(rows, offset + inputLane);
  }

  public int teleports(long[] rows, int offset) {
    return (int) rows[offset + width() - 1] & ((1 << TELEPORT_BITS) - 1);
  }

  public int spawnCount(long[] rows, int offset) {
    return countsSpawns ? (int) rows[offset + width() - 2] & ((1 << SPAWN_COUNT_BITS) - 1) : 0;
  }

  private <I> void packInput(Schema<I> schema, @Nullable Object input, long[] row) {
    schema
        .rounded()
        .pack(input == null ? schema.blank() : schema.type().cast(input), row, inputLane);
    for (int lane : pressLanes) {
      row[inputLane + lane] = 0;
    }
  }

  /** The clients that receive an entity in the same layout. */
  public enum Audience {
    /**
     * A client that draws the entity delayed. It gets the rounded state, without owner-only fields.
     */
    DELAYED,
    /** The client of the entity's player. It gets the exact state. */
    OWNER,
    /**
     * Any other client that predicts the entity. It gets the state without owner-only fields, and
     * exactly unless a tolerance has a step.
     */
    PREDICTING
  }
}
