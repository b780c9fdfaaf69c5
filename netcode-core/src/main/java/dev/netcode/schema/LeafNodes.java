package dev.netcode.schema;

import dev.netcode.field.Axis;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;

/** Chooses how a scalar or a rotation is rounded and compared, from its annotations. */
final class LeafNodes {
  private LeafNodes() {}

  static Node scalar(Class<?> type, FieldAnnotations annotations) {
    ScalarType scalar = ScalarType.of(type);
    NumericType numeric = scalar.numeric();
    if (numeric == null) {
      LaneBinding.Kind plain =
          type == boolean.class && annotations.role() == RecordRole.INPUT
              ? LaneBinding.Kind.HELD
              : LaneBinding.Kind.DISCRETE;
      LaneBinding.Kind kind = annotations.has(Press.class) ? LaneBinding.Kind.PRESS : plain;
      return new ScalarNode(
          scalar, scalar.exact(), scalar.exact().bits(), kind, LeafNodes::same, null);
    }
    Quantized grid = annotations.find(Quantized.class);
    LaneBinding.Kind kind =
        numeric.floating() ? annotations.kindOfFraction() : LaneBinding.Kind.DISCRETE;
    if (grid != null) {
      Quantizer.Ranged ranged = grid(numeric, grid, annotations);
      return new ScalarNode(
          scalar, ranged, usualBits(ranged, grid), kind, alike(numeric, annotations), grid);
    }
    Quantizer rounded = scalar.exact();
    if (annotations.has(Axis.class)) {
      rounded = new Quantizer.Stick(numeric);
    } else if (annotations.turn() != 0) {
      rounded = new Quantizer.Angle(numeric, annotations.turn(), annotations.angleBits());
    }
    return new ScalarNode(scalar, rounded, rounded.bits(), kind, alike(numeric, annotations), null);
  }

  static Node rotation(FieldAnnotations annotations) {
    Quantized grid = annotations.find(Quantized.class);
    if (grid == null) {
      return new QuatNode(new QuatCodec.Exact(annotations.role() == RecordRole.INPUT), annotations);
    }
    annotations.require(
        grid.min() == Double.NEGATIVE_INFINITY && grid.max() == Double.POSITIVE_INFINITY,
        "a rotation has no min or max. Remove them.");
    annotations.require(
        grid.step() >= QuatCodec.Projected.MIN_STEP && grid.step() <= 1,
        "the step of a rotation is out of range. Use 0.00001 to 1, in radians.");
    return new QuatNode(QuatCodec.Projected.of(grid.step()), annotations);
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
    if (annotations.reach() == DefaultRange.INT) {
      return FloatGrid.ofIntReach(numeric, grid.step(), grid.min(), grid.max());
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

  /** A number is expected to come near the limits that it declares, and else to fit 32 bits. */
  private static int usualBits(Quantizer.Ranged ranged, Quantized grid) {
    int below = Double.isFinite(grid.min()) ? ranged.bitsToLowest() : Integer.SIZE;
    int above = Double.isFinite(grid.max()) ? ranged.bitsToHighest() : Integer.SIZE;
    return Math.min(ranged.bits(), Math.max(below, above));
  }

  private static MethodHandleComposer.LaneTest alike(
      NumericType numeric, FieldAnnotations annotations) {
    if (!annotations.hasTolerance()) {
      return LeafNodes::same;
    }
    double tolerance = annotations.tolerance();
    if (!numeric.floating()) {
      long whole = (long) tolerance;
      return (first, second) ->
          Long.compareUnsigned(Math.max(first, second) - Math.min(first, second), whole) <= 0;
    }
    double turn = annotations.turn();
    return (first, second) ->
        Math.abs(Angles.wrap(numeric.value(first) - numeric.value(second), turn)) <= tolerance;
  }

  private static boolean same(long first, long second) {
    return first == second;
  }
}
