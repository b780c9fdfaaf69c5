package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.field.EntityId;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the library does with one field type: flatten, validate, compare and serialize.
 * The parent checks for null.
 */
interface Node {
  /**
   * Returns the most bits that the exact lanes take. It is a double because nested lists could
   * overflow an integer.
   */
  double exactBits();

  FlatValue flatten(Flattening flattening);

  /** Says whether the value is finite and within its bounds. */
  default boolean isValid(Object value) {
    return problem(value) == null;
  }

  /** Says whether a value can hold a list, a set, a map or an optional. */
  default boolean holdsCollections() {
    return false;
  }

  /**
   * Returns a value with each collection in it immutable and in order, or null if it is invalid.
   * What it shares with a value that was admitted before is not looked at again.
   */
  default @Nullable Object admit(Object value, @Nullable Object admitted) {
    return isValid(value) ? value : null;
  }

  default boolean withinTolerance(Object predicted, Object actual) {
    return predicted.equals(actual);
  }

  /** Orders two valid values, in the same way on every JVM. */
  int compare(Object one, Object other);

  /**
   * Says whether a value can hold a vector, a rotation or an angle, which tend to change in every
   * tick.
   */
  default boolean holdsMotion() {
    return false;
  }

  /** Returns the most lanes that any one string or collection in a value takes, or 0. */
  default double longestRun() {
    return 0;
  }

  /** Returns how many exact lanes a value takes. */
  double exactLanes();

  /** Returns why a value is invalid, as the path below it and a reason, or null. */
  @Nullable String problem(Object value);

  /** Adds the parts in which two values differ. */
  default void differences(String path, Object predicted, Object actual, List<Difference> found) {
    if (!Objects.deepEquals(predicted, actual)) {
      found.add(new Difference(path, predicted, actual));
    }
  }

  /** Says whether a value can hold an {@link EntityId}. */
  default boolean holdsIds() {
    return false;
  }

  /** Returns a valid value with each id in it mapped: the same instance if none changes. */
  default Object mapIds(Object value, UnaryOperator<EntityId> mapping) {
    return value;
  }

  /** Returns the value whose exact lanes are all zero. */
  Object blank();

  /** Writes a valid value as part of a message, rounded. */
  void write(Object value, BitWriter out);

  Object read(BitReader in);

  static @Nullable String problemOf(Node node, @Nullable Object value) {
    return value == null ? " is null" : node.problem(value);
  }

  static Object requireNonNull(@Nullable Object value, String path) {
    if (value == null) {
      throw new IllegalArgumentException(path + " is null");
    }
    return value;
  }

  static String notFinite(Object value) {
    return " is " + value + ". Keep it finite: look for a division by zero or an overflow.";
  }

  static void differencesOf(
      Node node,
      String path,
      @Nullable Object predicted,
      @Nullable Object actual,
      List<Difference> found) {
    if (predicted != null && actual != null) {
      node.differences(path, predicted, actual, found);
    } else if (predicted != null || actual != null) {
      found.add(new Difference(path, String.valueOf(predicted), String.valueOf(actual)));
    }
  }

  static @Nullable String lengthProblem(int length, int maxLength) {
    return length <= maxLength
        ? null
        : " has length " + length + ", over its @MaxLength(" + maxLength + ")";
  }

  static void requireLength(String path, int length, int maxLength) {
    if (length > maxLength) {
      throw new IllegalArgumentException(path + lengthProblem(length, maxLength));
    }
  }

  static int clampLength(long lane, int maxLength) {
    return (int) Math.max(0, Math.min(lane, maxLength));
  }

  /** Reads a length that the remaining bits can fill, so that it is safe to allocate. */
  static int readLength(BitReader in, int maxLength, int leastBitsEach) {
    return in.readUnsigned(Math.min(maxLength, in.remainingBits() / leastBitsEach));
  }
}
