package dev.netcode.schema;

import dev.netcode.field.Axis;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;

/** Chooses how a scalar or a rotation is rounded and compared, from its annotations. */
final class Leaves {
  private Leaves() {}

  static Node scalar(Class<?> type, Marks marks) {
    ScalarType scalar = ScalarType.of(type);
    Numeric numeric = scalar.numeric();
    if (numeric == null) {
      Slot.Kind plain =
          type == boolean.class && marks.role() == Role.INPUT ? Slot.Kind.HELD : Slot.Kind.DISCRETE;
      Slot.Kind kind = marks.has(Press.class) ? Slot.Kind.PRESS : plain;
      return new ScalarNode(
          scalar, scalar.exact(), scalar.exact().bits(), kind, Leaves::same, null);
    }
    Quantized grid = marks.find(Quantized.class);
    Slot.Kind kind = numeric.floating() ? marks.kindOfFraction() : Slot.Kind.DISCRETE;
    if (grid != null) {
      Quantizer.Ranged ranged = grid(numeric, grid, marks);
      return new ScalarNode(
          scalar, ranged, usualBits(ranged, grid), kind, alike(numeric, marks), grid);
    }
    Quantizer rounded = scalar.exact();
    if (marks.has(Axis.class)) {
      rounded = new Quantizer.Stick(numeric);
    } else if (marks.turn() != 0) {
      rounded = new Quantizer.Angle(numeric, marks.turn(), marks.angleBits());
    }
    return new ScalarNode(scalar, rounded, rounded.bits(), kind, alike(numeric, marks), null);
  }

  static Node rotation(Marks marks) {
    Quantized grid = marks.find(Quantized.class);
    if (grid == null) {
      return new QuatNode(new QuatCodec.Exact(marks.role() == Role.INPUT), marks);
    }
    marks.require(
        grid.min() == Double.NEGATIVE_INFINITY && grid.max() == Double.POSITIVE_INFINITY,
        "a rotation has no min or max. Remove them.");
    marks.require(
        grid.step() >= QuatCodec.Projected.MIN_STEP && grid.step() <= 1,
        "the step of a rotation is out of range. Use 0.00001 to 1, in radians.");
    return new QuatNode(QuatCodec.Projected.of(grid.step()), marks);
  }

  private static Quantizer.Ranged grid(Numeric numeric, Quantized grid, Marks marks) {
    marks.require(
        grid.step() > 0 && Double.isFinite(grid.step()),
        "its step is out of range. Use a finite step above 0.");
    marks.require(grid.min() < grid.max(), "its min is not below its max. Correct them.");
    for (double setting : new double[] {grid.step(), grid.min(), grid.max()}) {
      marks.require(
          numeric.floating() || setting == Math.rint(setting),
          "an integer needs a whole step, min and max. Round them, or use a float.");
      marks.require(
          Double.isInfinite(setting) || Math.abs(setting) / grid.step() <= Grid.MAX_STEPS,
          "its range has too many steps. Use a larger step, or remove @Quantized.");
    }
    marks.require(
        numeric.nearest(grid.min()) < numeric.nearest(grid.max()),
        "its type has at most one value from min to max. Widen the range or the type.");
    if (marks.reach() == Reach.INT) {
      return Grid.ofIntReach(numeric, grid.step(), grid.min(), grid.max());
    }
    Quantizer.Ranged result =
        numeric.floating()
            ? Grid.of(numeric, grid.step(), grid.min(), grid.max())
            : IntegerGrid.of(numeric, grid.step(), grid.min(), grid.max());
    marks.require(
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

  private static Handles.LaneTest alike(Numeric numeric, Marks marks) {
    if (!marks.hasTolerance()) {
      return Leaves::same;
    }
    double tolerance = marks.tolerance();
    if (!numeric.floating()) {
      long whole = (long) tolerance;
      return (first, second) ->
          Long.compareUnsigned(Math.max(first, second) - Math.min(first, second), whole) <= 0;
    }
    double turn = marks.turn();
    return (first, second) ->
        Math.abs(Angles.wrap(numeric.value(first) - numeric.value(second), turn)) <= tolerance;
  }

  private static boolean same(long first, long second) {
    return first == second;
  }
}
