package dev.netcode.schema;

import dev.netcode.field.EntityId;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The conversions between the boxed value of a type that fits one lane, and that exact lane.
 *
 * @param numeric null for a boolean, a character, an enum or an id
 */
record ScalarType(
    ToLongFunction<Object> toLane,
    LongFunction<Object> fromLane,
    Quantizer exact,
    @Nullable NumericType numeric) {

  Lane.Shape shape() {
    return numeric == null
        ? Lane.Shape.SYMBOL
        : numeric.floating() ? Lane.Shape.FLOATING : Lane.Shape.NUMBER;
  }

  Lane exactLane() {
    return new Lane("", exact.bits(), shape());
  }

  /** Takes a primitive type, an enum with its constants, or {@link EntityId}. */
  static ScalarType of(Class<?> type, List<Enum<?>> declaredConstants) {
    if (type == EntityId.class) {
      return symbol(
          Long.SIZE,
          id -> ((EntityId) id).value(),
          lane -> lane == 0 ? EntityId.NONE : new EntityId(lane));
    } else if (type.isEnum()) {
      Object[] constants = declaredConstants.toArray();
      Quantizer.Choice choice = Quantizer.Choice.of(constants.length);
      return new ScalarType(
          ScalarType::ordinalOf, lane -> constants[choice.ordinal(lane)], choice, null);
    } else if (type == boolean.class) {
      return symbol(1, value -> (Boolean) value ? 1 : 0, lane -> lane != 0);
    } else if (type == char.class) {
      return symbol(Character.SIZE, value -> (Character) value, lane -> (char) lane);
    } else if (type == float.class) {
      return floating(
          NumericType.FLOAT,
          value -> Float.floatToRawIntBits((Float) value),
          lane -> Float.intBitsToFloat((int) lane));
    } else if (type == double.class) {
      return floating(
          NumericType.DOUBLE,
          value -> Double.doubleToRawLongBits((Double) value),
          Double::longBitsToDouble);
    } else if (type == byte.class) {
      return integer(Byte.SIZE, lane -> (byte) lane);
    } else if (type == short.class) {
      return integer(Short.SIZE, lane -> (short) lane);
    }
    return type == int.class
        ? integer(Integer.SIZE, lane -> (int) lane)
        : integer(Long.SIZE, lane -> lane);
  }

  private static ScalarType symbol(
      int bits, ToLongFunction<Object> toLane, LongFunction<Object> fromLane) {
    return new ScalarType(toLane, fromLane, new Quantizer.Whole(bits), null);
  }

  private static ScalarType floating(
      NumericType numeric, ToLongFunction<Object> toLane, LongFunction<Object> fromLane) {
    return new ScalarType(toLane, fromLane, new Quantizer.Finite(numeric.bits()), numeric);
  }

  private static ScalarType integer(int bits, LongFunction<Object> fromLane) {
    return new ScalarType(
        value -> ((Number) value).longValue(),
        fromLane,
        new Quantizer.Whole(bits),
        new NumericType(bits, false));
  }

  // Both ends have the same constants in the same order, or their descriptions would differ.
  @SuppressWarnings("EnumOrdinal")
  private static long ordinalOf(Object constant) {
    return ((Enum<?>) constant).ordinal();
  }
}
