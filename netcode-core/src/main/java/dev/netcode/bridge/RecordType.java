package dev.netcode.bridge;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import dev.netcode.bits.MalformedException;
import dev.netcode.field.EntityId;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.report.Correction;
import dev.netcode.schema.Lane;
import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A state or input record of a game, which can be flattened into a row of integers called lanes.
 * Immutable.
 */
public sealed class RecordType<R> permits EntityType {
  /** How much of a record a row of lanes holds. */
  public enum Precision {
    /** Every bit of every field. */
    EXACT,
    /** Every bit of the fields that are not {@code @OwnerOnly}. */
    SHARED,
    /** As onlookers who predict it receive it: shared, and rounded where a tolerance has a step. */
    PREDICTED,
    /** What is sent of an input, or of a state to a client that does not predict it. */
    ROUNDED
  }

  /**
   * Describes one lane, whose values are signed.
   *
   * @param path the field, such as {@code position.x}
   * @param floating whether it holds the bits of a float or a double
   * @param symbol whether it holds a boolean, an enum, a character or an id
   */
  public record LaneInfo(String path, int bits, boolean floating, boolean symbol) {}

  final Schema<R> schema;

  RecordType(Schema<R> schema) {
    this.schema = schema;
  }

  public Class<R> type() {
    return schema.type();
  }

  /** Says whether a field's value is a float, a double, a vector or a rotation. */
  public static boolean isFloating(Object value) {
    return value instanceof Float
        || value instanceof Double
        || value instanceof Vec2
        || value instanceof Vec3
        || value instanceof Quat;
  }

  /** Returns a line for each field, with all that both ends must agree on. */
  public List<String> description() {
    return schema.description();
  }

  /** Returns the same record, rounded as files of format version 1 hold it. */
  public RecordType<R> asInVersionOne() {
    return new RecordType<>(schema.asInVersionOne());
  }

  /** Returns a new list of the lanes. */
  public List<LaneInfo> lanes(Precision precision) {
    return describe(layout(precision));
  }

  static List<LaneInfo> describe(Layout<?> layout) {
    return layout.lanes().stream()
        .map(
            lane ->
                new LaneInfo(
                    lane.path(),
                    lane.bits(),
                    lane.shape() == Lane.Shape.FLOATING,
                    lane.shape() == Lane.Shape.SYMBOL))
        .collect(toImmutableList());
  }

  /** Returns the indexes of the rounded lanes that are presses. */
  public int[] pressLanes() {
    return schema.pressLanes();
  }

  public long[] pack(Precision precision, Object value) {
    long[] row = new long[layout(precision).size()];
    layout(precision).pack(type().cast(value), row, 0);
    return row;
  }

  /** Returns the record that a row holds, and throws if its constructor does. */
  public R unpack(Precision precision, long[] row) {
    return layout(precision).unpack(row, 0);
  }

  /** Returns the record that a row holds, or null if its constructor refuses the values. */
  public @Nullable R tryUnpack(Precision precision, long[] row) {
    try {
      return unpack(precision, row);
    } catch (MalformedException refused) {
      return null;
    }
  }

  /** Returns a new record, as it arrives when it is sent at a precision. */
  public R copy(Precision precision, Object value) {
    return unpack(precision, pack(precision, value));
  }

  /** Returns false if the value is null or holds null, NaN, infinity or too long a list. */
  public boolean isValid(@Nullable Object value) {
    return schema.isFinite(type().cast(value));
  }

  public R mapIds(Object value, UnaryOperator<EntityId> mapping) {
    return schema.mapIds(type().cast(value), mapping);
  }

  /** Lists the fields that differ at all, whatever their tolerance. */
  public List<Correction.Field> differences(Object predicted, Object actual) {
    return schema.differences(type().cast(predicted), type().cast(actual)).stream()
        .map(each -> new Correction.Field(each.field(), each.predicted(), each.actual()))
        .collect(toImmutableList());
  }

  private Layout<R> layout(Precision precision) {
    return switch (precision) {
      case EXACT -> schema.whole().exact();
      case SHARED -> schema.whole().shared();
      case PREDICTED -> schema.whole().predicted();
      case ROUNDED -> schema.whole().rounded();
    };
  }
}
