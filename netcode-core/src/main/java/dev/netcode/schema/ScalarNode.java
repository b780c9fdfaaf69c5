package dev.netcode.schema;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodType.methodType;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.field.EntityId;
import dev.netcode.field.Quantized;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A value of one lane: a primitive, an enum or an entity id. */
final class ScalarNode implements Node {
  private final ScalarType type;
  private final Quantizer rounded;
  private final LaneBinding.Kind kind;
  private final MethodHandleComposer.LaneTest alike;
  private final Lane roundedLane;
  private final double min;
  private final double max;
  private final MethodHandle boxedToLane;
  private final MethodHandle boxedFromLane;

  /** {@code alike} says whether two exact lanes are within tolerance. */
  ScalarNode(
      ScalarType type,
      Quantizer rounded,
      int usualBits,
      LaneBinding.Kind kind,
      MethodHandleComposer.LaneTest alike,
      @Nullable Quantized range) {
    min = range == null ? Double.NEGATIVE_INFINITY : range.min();
    max = range == null ? Double.POSITIVE_INFINITY : range.max();
    this.type = type;
    this.rounded = rounded;
    this.kind = kind;
    this.alike = alike;
    roundedLane = new Lane("", rounded.bits(), usualBits, rounded.shape());
    boxedToLane = type.toLane().asType(methodType(long.class, Object.class));
    boxedFromLane = type.fromLane().asType(methodType(Object.class, long.class));
  }

  @Override
  public double exactBits() {
    return type.exact().bits();
  }

  @Override
  public FlatValue flatten(Flattening view) {
    Quantizer quantizer = view == Flattening.ROUNDED ? rounded : type.exact();
    Lane lane =
        view == Flattening.ROUNDED
            ? roundedLane
            : new Lane("", quantizer.bits(), quantizer.shape());
    MethodHandle store =
        MethodHandles.permuteArguments(
            MethodHandles.arrayElementSetter(long[].class),
            methodType(void.class, long.class, long[].class, int.class),
            1,
            2,
            0);
    MethodHandle encode =
        filterReturnValue(type.toLane(), MethodHandleComposer.laneMap(quantizer::encode));
    MethodHandle decode =
        filterReturnValue(
            MethodHandles.arrayElementGetter(long[].class),
            MethodHandleComposer.laneMap(quantizer::decode));
    return new FlatValue(
        List.of(new LaneBinding(lane, kind, 1, min, max)),
        1,
        filterArguments(store, 0, encode),
        filterReturnValue(decode, type.fromLane()),
        MethodHandles.collectArguments(store, 0, decode));
  }

  @Override
  public MethodHandle validator() {
    int bits = type.exact().bits();
    return filterReturnValue(
        type.toLane(),
        MethodHandleComposer.laneTest(
            isFloating() ? lane -> NumericType.isFinite(lane, bits) : lane -> true));
  }

  @Override
  public MethodHandle comparer() {
    return filterArguments(
        MethodHandleComposer.lanePairTest(alike), 0, type.toLane(), type.toLane());
  }

  @Override
  public @Nullable String problem(Object value) {
    return isFloating() && !NumericType.isFinite(laneOf(value), type.exact().bits())
        ? Node.notFinite(value)
        : null;
  }

  @Override
  public boolean holdsIds() {
    return blank() instanceof EntityId;
  }

  @Override
  public Object mapIds(Object value, UnaryOperator<EntityId> mapping) {
    return value instanceof EntityId id ? mapping.apply(id) : value;
  }

  @Override
  public Object blank() {
    return valueOf(0);
  }

  @Override
  public void write(Object value, BitWriter out) {
    LaneCode.write(roundedLane, rounded.encode(laneOf(value)), out);
  }

  @Override
  public Object read(BitReader in) {
    return valueOf(rounded.decode(LaneCode.read(roundedLane, in)));
  }

  private boolean isFloating() {
    return type.exact().shape() == Lane.Shape.FLOATING;
  }

  private long laneOf(Object value) {
    try {
      return (long) boxedToLane.invokeExact(value);
    } catch (Throwable thrown) {
      throw MethodHandleComposer.unchecked(thrown);
    }
  }

  private Object valueOf(long lane) {
    try {
      return (Object) boxedFromLane.invokeExact(lane);
    } catch (Throwable thrown) {
      throw MethodHandleComposer.unchecked(thrown);
    }
  }
}
