package dev.netcode.schema;

import static java.lang.invoke.MethodType.methodType;

import dev.netcode.field.EntityId;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a type of one lane converts to its exact lane.
 *
 * @param toLane {@code (T) long}
 * @param fromLane {@code (long) T}
 * @param numeric null for what is no number
 */
record ScalarType(
    MethodHandle toLane, MethodHandle fromLane, Quantizer exact, @Nullable NumericType numeric) {
  private static final Map<Class<?>, Integer> INTEGER_BITS =
      Map.of(
          byte.class,
          Byte.SIZE,
          short.class,
          Short.SIZE,
          int.class,
          Integer.SIZE,
          long.class,
          Long.SIZE);

  /** Takes a primitive type, an enum with constants, or {@link EntityId}. */
  static ScalarType of(Class<?> type) {
    if (type == EntityId.class) {
      return new ScalarType(
          MethodHandleComposer.toLane(id -> ((EntityId) id).value()),
          MethodHandleComposer.fromLane(lane -> lane == 0 ? EntityId.NONE : new EntityId(lane)),
          new Quantizer.Whole(Long.SIZE, Lane.Shape.SYMBOL),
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
      return cast(
          type,
          RecordReflection.method(Float.class, "floatToRawIntBits"),
          RecordReflection.method(Float.class, "intBitsToFloat"),
          new Quantizer.Finite(Float.SIZE),
          NumericType.FLOAT);
    }
    if (type == double.class) {
      return cast(
          type,
          RecordReflection.method(Double.class, "doubleToRawLongBits"),
          RecordReflection.method(Double.class, "longBitsToDouble"),
          new Quantizer.Finite(Double.SIZE),
          NumericType.DOUBLE);
    }
    MethodHandle same = MethodHandles.identity(type);
    Integer bits = INTEGER_BITS.get(type);
    if (bits != null) {
      return cast(
          type,
          same,
          same,
          new Quantizer.Whole(bits, Lane.Shape.NUMBER),
          new NumericType(bits, false));
    }
    Quantizer symbol =
        type == char.class
            ? new Quantizer.Whole(Character.SIZE, Lane.Shape.SYMBOL)
            : new Quantizer.Flag();
    return cast(type, same, same, symbol, null);
  }

  // Both ends have the same constants in the same order, or their descriptions would differ.
  @SuppressWarnings("EnumOrdinal")
  private static long ordinalOf(Object constant) {
    return ((Enum<?>) constant).ordinal();
  }

  private static ScalarType cast(
      Class<?> type,
      MethodHandle toBits,
      MethodHandle fromBits,
      Quantizer exact,
      @Nullable NumericType numeric) {
    return new ScalarType(
        MethodHandles.explicitCastArguments(toBits, methodType(long.class, type)),
        MethodHandles.explicitCastArguments(fromBits, methodType(type, long.class)),
        exact,
        numeric);
  }
}
