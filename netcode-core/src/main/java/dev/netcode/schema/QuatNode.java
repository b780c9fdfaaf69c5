package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.field.Quantized;
import dev.netcode.math.Quat;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The node for a {@link Quat}.
 *
 * @param limit the squared sine of half the tolerance, or -1 without one
 */
record QuatNode(QuatCodec rounded, double limit) implements Node {
  private static final Comparator<Quat> ORDER =
      Comparator.<Quat>comparingDouble(Quat::x)
          .thenComparingDouble(Quat::y)
          .thenComparingDouble(Quat::z)
          .thenComparingDouble(Quat::w);

  static QuatNode of(FieldAnnotations annotations) {
    double sine = StrictMath.sin(Math.min(annotations.tolerance(), Math.PI) / 2);
    double limit = annotations.hasTolerance() ? sine * sine : -1;
    Quantized grid = annotations.find(Quantized.class);
    if (grid == null) {
      return new QuatNode(new QuatCodec.Exact(annotations.role() == RecordRole.INPUT), limit);
    }
    annotations.require(
        grid.min() == Double.NEGATIVE_INFINITY && grid.max() == Double.POSITIVE_INFINITY,
        "a rotation has no min or max. Remove them.");
    annotations.require(
        grid.step() >= QuatCodec.Projected.MIN_STEP && grid.step() <= 1,
        "the step of a rotation is out of range. Use 0.00001 to 1, in radians.");
    return new QuatNode(QuatCodec.Projected.of(grid.step()), limit);
  }

  @Override
  public double exactBits() {
    return QuatLanes.SIZE * Float.SIZE;
  }

  @Override
  public FlatValue flatten(Flattening flattening) {
    QuatCodec codec = flattening == Flattening.ROUNDED ? rounded : new QuatCodec.Exact(false);
    return new FlatValue(codec.bindings(), QuatLanes.SIZE) {
      @Override
      void pack(Object value, long[] lanes, int offset) {
        QuatNode.pack(codec, (Quat) value, lanes, offset);
      }

      @Override
      Object unpack(long[] lanes, int offset, Object[] bulk) {
        return codec.unpack(lanes, offset);
      }

      @Override
      void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
        codec.widen(lanes, offset, exact, exactOffset);
      }
    };
  }

  @Override
  public double exactLanes() {
    return QuatLanes.SIZE;
  }

  @Override
  public boolean holdsMotion() {
    return true;
  }

  @Override
  public int compare(Object one, Object other) {
    return ORDER.compare((Quat) one, (Quat) other);
  }

  private static void pack(QuatCodec codec, Quat value, long[] lanes, int offset) {
    codec.pack(
        QuatLanes.finite(value.x()),
        QuatLanes.finite(value.y()),
        QuatLanes.finite(value.z()),
        QuatLanes.finite(value.w()),
        lanes,
        offset);
  }

  @Override
  public boolean withinTolerance(Object predicted, Object actual) {
    return predicted.equals(actual) || squaredHalfSine((Quat) predicted, (Quat) actual) <= limit;
  }

  /** Returns the squared sine of half the angle between two rotations of any length. */
  private static double squaredHalfSine(Quat a, Quat b) {
    double x = QuatLanes.productX(a.x(), a.y(), a.z(), a.w(), -b.x(), -b.y(), -b.z(), b.w());
    double y = QuatLanes.productX(a.y(), a.z(), a.x(), a.w(), -b.y(), -b.z(), -b.x(), b.w());
    double z = QuatLanes.productX(a.z(), a.x(), a.y(), a.w(), -b.z(), -b.x(), -b.y(), b.w());
    double w = QuatLanes.productW(a.x(), a.y(), a.z(), a.w(), -b.x(), -b.y(), -b.z(), b.w());
    double axis = x * x + y * y + z * z;
    return axis / (axis + w * w);
  }

  @Override
  public @Nullable String problem(Object value) {
    Quat quat = (Quat) value;
    // A sum of floats in double precision cannot overflow, so it is finite only if each of them is.
    return Double.isFinite((double) quat.x() + quat.y() + quat.z() + quat.w())
        ? null
        : Node.notFinite(value);
  }

  @Override
  public Object blank() {
    return Quat.IDENTITY;
  }

  @Override
  public void write(Object value, BitWriter out) {
    long[] lanes = new long[QuatLanes.SIZE];
    pack(rounded, (Quat) value, lanes, 0);
    List<LaneBinding> bindings = rounded.bindings();
    for (int index = 0; index < bindings.size(); index++) {
      LaneCode.write(bindings.get(index).lane(), lanes[index], out);
    }
  }

  @Override
  public Object read(BitReader in) {
    long[] lanes = new long[QuatLanes.SIZE];
    List<LaneBinding> bindings = rounded.bindings();
    for (int index = 0; index < bindings.size(); index++) {
      lanes[index] = LaneCode.read(bindings.get(index).lane(), in);
    }
    return rounded.unpack(lanes, 0);
  }
}
