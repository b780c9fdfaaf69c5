package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.field.Axis;
import dev.netcode.field.EntityId;
import dev.netcode.field.Quantized;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The node for a value of one lane: a primitive, an enum or an entity id. */
final class ScalarNode implements Node {
  private final ScalarType type;
  private final Quantizer rounded;
  private final Quantizer predicted;
  private final LaneBinding.Kind kind;
  private final LaneTest withinTolerance;
  private final Lane roundedLane;
  private final Lane predictedLane;
  private final double min;
  private final double max;
  private final boolean floating;

  /** Chooses from the annotations how the value is rounded and compared. */
  ScalarNode(Class<?> declared, List<Enum<?>> constants, FieldAnnotations annotations) {
    type = ScalarType.of(declared, constants);
    kind = annotations.kindOf(declared);
    NumericType numeric = type.numeric();
    Quantized grid = annotations.find(Quantized.class);
    min = grid == null ? Double.NEGATIVE_INFINITY : grid.min();
    max = grid == null ? Double.POSITIVE_INFINITY : grid.max();
    if (numeric != null && grid != null) {
      Quantizer.Ranged ranged = grid(numeric, grid, annotations);
      rounded = ranged;
      roundedLane = new Lane("", ranged.bits(), usualBits(ranged, grid), Lane.Shape.NUMBER);
    } else if (numeric != null && (annotations.has(Axis.class) || kind.turn() != 0)) {
      rounded =
          kind.turn() == 0
              ? new Quantizer.Stick(numeric)
              : new Quantizer.Angle(numeric, kind.turn(), annotations.angleBits());
      roundedLane = new Lane("", rounded.bits(), Lane.Shape.NUMBER);
    } else {
      rounded = type.exact();
      roundedLane = type.exactLane();
    }
    if (numeric != null && annotations.toleranceStep() > 0) {
      // The limits of @Quantized do not apply, because the simulated value may exceed them.
      predicted =
          FloatGrid.of(
              numeric,
              annotations.toleranceStep(),
              Double.NEGATIVE_INFINITY,
              Double.POSITIVE_INFINITY);
      predictedLane =
          new Lane(
              "", predicted.bits(), Math.min(predicted.bits(), Integer.SIZE), Lane.Shape.NUMBER);
    } else {
      predicted = type.exact();
      predictedLane = type.exactLane();
    }
    withinTolerance = withinTolerance(numeric, annotations);
    floating = type.shape() == Lane.Shape.FLOATING;
  }

  @Override
  public double exactBits() {
    return type.exact().bits();
  }

  @Override
  public Flat flatten(Flattening flattening) {
    Quantizer quantizer =
        switch (flattening) {
          case EXACT, SHARED -> type.exact();
          case PREDICTED -> predicted;
          case ROUNDED -> rounded;
        };
    Lane lane =
        switch (flattening) {
          case EXACT, SHARED -> type.exactLane();
          case PREDICTED -> predictedLane;
          case ROUNDED -> roundedLane;
        };
    return new Flat(
        new LaneBinding(lane, kind, 1, min, max, quantizer.floatStep()), type, quantizer);
  }

  @Override
  public double exactLanes() {
    return 1;
  }

  @Override
  public boolean holdsMotion() {
    return kind.turn() != 0;
  }

  @Override
  public boolean withinTolerance(Object predicted, Object actual) {
    return lanesWithinTolerance(laneOf(predicted), laneOf(actual));
  }

  boolean lanesWithinTolerance(long predicted, long actual) {
    return predicted == actual || withinTolerance.test(predicted, actual);
  }

  @Override
  public int compare(Object one, Object other) {
    NumericType numeric = type.numeric();
    return floating && numeric != null
        ? Double.compare(numeric.value(laneOf(one)), numeric.value(laneOf(other)))
        : Long.compare(laneOf(one), laneOf(other));
  }

  @Override
  public @Nullable String problem(Object value) {
    return floating && !isFinite(laneOf(value)) ? Node.notFinite(value) : null;
  }

  boolean isFinite(long lane) {
    return !floating || NumericType.isFinite(lane, type.exact().bits());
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

  boolean isFloating() {
    return floating;
  }

  long laneOf(Object value) {
    return type.toLane().applyAsLong(value);
  }

  Object valueOf(long lane) {
    return type.fromLane().apply(lane);
  }

  private static Quantizer.Ranged grid(
      NumericType numeric, Quantized grid, FieldAnnotations annotations) {
    annotations.require(
        grid.step() > 0 && Double.isFinite(grid.step()),
        "its step is out of range. Use a finite step above 0.");
    annotations.require(grid.min() < grid.max(), "its min is not below its max. Correct them.");
    for (double setting : new double[] {grid.step(), grid.min(), grid.max()}) {
      annotations.require(
          numeric.floating() || setting == Math.rint(setting),
          "an integer needs a whole step, min and max. Round them, or use a float.");
      annotations.require(
          Double.isInfinite(setting) || Math.abs(setting) / grid.step() <= FloatGrid.MAX_STEPS,
          "its range has too many steps. Use a larger step, or remove @Quantized.");
    }
    annotations.require(
        numeric.nearest(grid.min()) < numeric.nearest(grid.max()),
        "its type has at most one value from min to max. Widen the range or the type.");
    if (annotations.defaultRange() == DefaultRange.INT) {
      return FloatGrid.ofIntRange(numeric, grid.step(), grid.min(), grid.max());
    }
    Quantizer.Ranged result =
        numeric.floating()
            ? FloatGrid.of(numeric, grid.step(), grid.min(), grid.max())
            : IntegerGrid.of(numeric, grid.step(), grid.min(), grid.max());
    annotations.require(
        result.bits() <= numeric.bits(),
        "it takes more bits rounded than exact. Use a larger step, or remove min and max.");
    return result;
  }

  /**
   * Returns the width that a number is expected to need: up to each limit that it declares, and 32
   * bits on a side without one.
   */
  private static int usualBits(Quantizer.Ranged ranged, Quantized grid) {
    int below = Double.isFinite(grid.min()) ? ranged.bitsTo(ranged.lowest()) : Integer.SIZE;
    int above = Double.isFinite(grid.max()) ? ranged.bitsTo(ranged.highest()) : Integer.SIZE;
    return Math.min(ranged.bits(), Math.max(below, above));
  }

  private static LaneTest withinTolerance(
      @Nullable NumericType numeric, FieldAnnotations annotations) {
    if (numeric == null || !annotations.hasTolerance()) {
      return (first, second) -> first == second;
    }
    double tolerance = annotations.tolerance();
    if (!numeric.floating()) {
      long whole = (long) tolerance;
      return (first, second) ->
          Long.compareUnsigned(Math.max(first, second) - Math.min(first, second), whole) <= 0;
    }
    double turn = annotations.turn();
    return (first, second) ->
        Math.abs(NumericType.wrapAngle(numeric.value(first) - numeric.value(second), turn))
            <= tolerance;
  }

  private interface LaneTest {
    boolean test(long first, long second);
  }

  /** A scalar's lane. A record reaches its quantizer directly, so that primitives are not boxed. */
  static final class Flat extends FlatValue {
    final Quantizer quantizer;
    private final ScalarType type;

    private Flat(LaneBinding binding, ScalarType type, Quantizer quantizer) {
      super(List.of(binding), 1);
      this.type = type;
      this.quantizer = quantizer;
    }

    @Override
    void pack(Object value, long[] lanes, int offset) {
      lanes[offset] = quantizer.encode(type.toLane().applyAsLong(value));
    }

    @Override
    Object unpack(long[] lanes, int offset, Object[] bulk) {
      return type.fromLane().apply(quantizer.decode(lanes[offset]));
    }

    @Override
    void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
      exact[exactOffset] = quantizer.decode(lanes[offset]);
    }

    @Override
    void addTo(Widening.Builder widening, int offset, int exactOffset) {
      widening.addScalar(quantizer, offset, exactOffset);
    }
  }
}
