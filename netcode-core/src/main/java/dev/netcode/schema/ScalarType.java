package dev.netcode.schema;

import static java.lang.invoke.MethodType.methodType;

import dev.netcode.field.EntityId;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The conversions between a Java type that fits one lane and that exact lane.
 *
 * @param toLane {@code (T) long}
 * @param fromLane {@code (long) T}
 * @param numeric null for a boolean, a character, an enum or an id
 */
record ScalarType(
    MethodHandle toLane, MethodHandle fromLane, Quantizer exact, @Nullable NumericType numeric) {
  private static final Map<Class<?>, Integer> INTEGER_BITS =
      Map.of(byte.class, 8, short.class, 16, int.class, 32, long.class, 64);

  Lane.Shape shape() {
    return numeric == null
        ? Lane.Shape.SYMBOL
        : numeric.floating() ? Lane.Shape.FLOATING : Lane.Shape.NUMBER;
  }

  Lane exactLane() {
    return new Lane("", exact.bits(), shape());
  }

  /** Takes a primitive type, an enum with constants, or {@link EntityId}. */
  static ScalarType of(Class<?> type) {
    if (type == EntityId.class) {
      return new ScalarType(
          MethodHandleComposer.toLane(id -> ((EntityId) id).value()),
          MethodHandleComposer.fromLane(lane -> lane == 0 ? EntityId.NONE : new EntityId(lane)),
          new Quantizer.Whole(Long.SIZE),
          null);
    }
    if (type.isEnum()) {
      List<Object> constants = RecordReflection.constantsOf(type);
      Quantizer.Choice choice = Quantizer.Choice.of(constants.size());
      return new ScalarType(
          MethodHandleComposer.toLane(ScalarType::ordinalOf),
          MethodHandleComposer.fromLane(lane -> constants.get(choice.ordinal(lane))),
          choice,
          null);
    }
    if (type == float.class) {
      return floating(NumericType.FLOAT, Float.class, "floatToRawIntBits", "intBitsToFloat");
    }
    if (type == double.class) {
      return floating(NumericType.DOUBLE, Double.class, "doubleToRawLongBits", "longBitsToDouble");
    }
    MethodHandle same = MethodHandles.identity(type);
    Integer bits = INTEGER_BITS.get(type);
    return bits != null
        ? cast(same, same, new Quantizer.Whole(bits), new NumericType(bits, false))
        : cast(same, same, new Quantizer.Whole(type == char.class ? Character.SIZE : 1), null);
  }

  private static ScalarType floating(NumericType numeric, Class<?> box, String to, String from) {
    return cast(
        RecordReflection.method(box, to),
        RecordReflection.method(box, from),
        new Quantizer.Finite(numeric.bits()),
        numeric);
  }

  // Both ends have the same constants in the same order, or their descriptions would differ.
  @SuppressWarnings("EnumOrdinal")
  private static long ordinalOf(Object constant) {
    return ((Enum<?>) constant).ordinal();
  }

  private static ScalarType cast(
      MethodHandle toBits, MethodHandle fromBits, Quantizer exact, @Nullable NumericType numeric) {
    Class<?> type = fromBits.type().returnType();
    return new ScalarType(
        MethodHandles.explicitCastArguments(toBits, methodType(long.class, type)),
        MethodHandles.explicitCastArguments(fromBits, methodType(type, long.class)),
        exact,
        numeric);
  }
}
