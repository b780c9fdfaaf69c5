package dev.netcode.bridge;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.ControlMode;
import dev.netcode.catalog.EntityKind;
import dev.netcode.report.Correction;
import dev.netcode.schema.MutablePoint;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state record of a kind of entity, with its motor and its geometry. Immutable. */
public final class EntityType<S> extends RecordType<S> {
  private final EntityKind<S> kind;

  EntityType(EntityKind<S> kind) {
    super(kind.schema());
    this.kind = kind;
  }

  /** Says whether a fault's cause is the library's refusal of a state that a motor made. */
  public static boolean isInvalidState(Throwable thrown) {
    StackTraceElement[] trace = thrown.getStackTrace();
    return trace.length > 0 && trace[0].getClassName().equals(EntityKind.class.getName());
  }

  public int index() {
    return kind.index();
  }

  /** Returns what makes its motor, or null if only server code changes it. */
  public @Nullable Supplier<?> motors() {
    return kind.motors();
  }

  public boolean takesInput() {
    return kind.controlMode() == ControlMode.INPUT;
  }

  public boolean showsPlayer() {
    return kind.showsPlayer();
  }

  public boolean isPredictedEverywhere() {
    return kind.predictedEverywhere();
  }

  public boolean isPredictedByDistance() {
    return kind.predictionRange() != null;
  }

  /** Returns a state that can be simulated and sent, or throws naming the field that cannot. */
  public S checked(Object state) {
    return kind.checked(state);
  }

  public boolean withinTolerance(Object predicted, Object actual) {
    return schema.withinTolerance(type().cast(predicted), type().cast(actual));
  }

  /**
   * Lists the fields in which an inexact motor's two results differ by more than their tolerance.
   * Booleans are left out: one such as whether a body sleeps flips on the least drift, and cannot
   * have a tolerance.
   */
  List<Correction.Field> beyondTolerance(Object expected, Object actual) {
    if (withinTolerance(expected, actual)) {
      return List.of();
    }
    long[] lanes = pack(Precision.EXACT, actual);
    return differences(expected, actual).stream()
        .filter(field -> !(field.actual() instanceof Boolean))
        .filter(field -> !tolerates(expected, field.name(), lane -> lanes[lane]))
        .collect(toImmutableList());
  }

  /** Says whether a field of a state may differ in its last bit without a correction. */
  public boolean hasTolerance(Object state, String field) {
    long[] lanes = pack(Precision.EXACT, state);
    return tolerates(state, field, lane -> lanes[lane] ^ 1);
  }

  /** Says whether a state stays within tolerance when the lanes of one field get other values. */
  private boolean tolerates(Object state, String field, IntToLongFunction newValue) {
    long[] lanes = pack(Precision.EXACT, state);
    for (int lane = 0; lane < lanes.length; lane++) {
      String path = schema.whole().exact().lanes().get(lane).path();
      if (path.equals(field) || path.startsWith(field + ".") || path.startsWith(field + "[")) {
        lanes[lane] = newValue.applyAsLong(lane);
      }
    }
    S changed = tryUnpack(Precision.EXACT, lanes);
    return changed != null && withinTolerance(state, changed);
  }

  /** Says whether a lane of a pose is a coordinate of the position. */
  public boolean isPositionLane(int lane) {
    return schema.geometry().isPositionLane(lane);
  }

  public boolean hasPosition() {
    return schema.hasPosition();
  }

  /** Returns a state's position, or zero if the kind has none. */
  public WorldPoint position(Object state) {
    MutablePoint position = schema.position(type().cast(state), new MutablePoint());
    return new WorldPoint(position.x(), position.y(), position.z());
  }

  /** Fills in the pose of a state as a client that does not predict it receives it. */
  public void roundedPose(Object state, long[] pose) {
    long[] row = new long[schema.rounded().size()];
    schema.rounded().pack(type().cast(state), row, 0);
    schema.rounded().widen(row, 0, pose);
  }

  /** Returns a state's pose: its exact lanes, without those of its long strings and collections. */
  public long[] pose(Object state) {
    long[] pose = new long[schema.exact().size()];
    schema.exact().pack(type().cast(state), pose, 0);
    return pose;
  }

  /**
   * Returns the record of a pose, with a state's long strings and collections, or null if its
   * constructor refuses.
   */
  public @Nullable S tryConstruct(long[] pose, Object state) {
    try {
      return schema.exact().unpack(pose, 0, schema.bulkOf(type().cast(state)));
    } catch (MalformedException refused) {
      return null;
    }
  }

  /**
   * Returns a new list of the long strings and collections of a state that may reach a client later
   * than its pose. It is empty if the whole state fits a datagram.
   */
  public List<Object> streamedFields(Object state) {
    return schema.exact().fitsDatagram() ? List.of() : List.of(schema.bulkOf(type().cast(state)));
  }

  /** Returns a new list of a pose's lanes. */
  public List<LaneInfo> poseLanes() {
    return describe(schema.exact());
  }

  /** Interpolates between two poses. */
  public void blend(long[] from, long[] to, float share, long[] pose) {
    schema.blend(from, to, share, pose);
  }

  public double distance(long[] pose, long[] otherPose) {
    return schema.geometry().distance(pose, otherPose);
  }

  /** Says whether a pose stands on a platform. */
  public boolean isRiding(long[] pose) {
    return schema.geometry().platform(pose) != 0;
  }
}
