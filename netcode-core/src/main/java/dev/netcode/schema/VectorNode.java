package dev.netcode.schema;

import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import java.util.List;

/**
 * The node for a {@link Vec2}, a {@link Vec3}, or a game's own record of two or three floats or
 * doubles. A tolerance on it is a distance.
 */
final class VectorNode extends RecordNode {
  private final NumericType[] types;
  private final double turn;

  // The square of the tolerance, or -1 without one.
  private final double limit;

  VectorNode(RecordSource.Access access, List<Part> parts, FieldAnnotations annotations) {
    super(annotations.path(), access, parts);
    types =
        access.components().stream()
            .map(axis -> axis.type().raw() == float.class ? NumericType.FLOAT : NumericType.DOUBLE)
            .toArray(NumericType[]::new);
    turn = annotations.turn();
    limit = annotations.hasTolerance() ? annotations.tolerance() * annotations.tolerance() : -1;
  }

  /** Says whether a record has the shape of a vector. */
  static boolean fits(RecordSource.Access access) {
    List<RecordSource.Component> axes = access.components();
    return (axes.size() == 2 || axes.size() == 3)
        && axes.stream()
            .allMatch(
                axis -> axis.type().raw() == float.class || axis.type().raw() == double.class);
  }

  /** Returns one coordinate of a value, which is 0 for an axis that it lacks. */
  double coordinate(Object value, int axis) {
    return axis < types.length ? types[axis].value(access.primitive(value, axis)) : 0;
  }

  @Override
  public boolean holdsMotion() {
    return true;
  }

  @Override
  public boolean isValid(Object value) {
    // A sum of floats in double precision cannot overflow, so it is finite only if each of them is.
    return value instanceof Vec3 vector
        ? Double.isFinite((double) vector.x() + vector.y() + vector.z())
        : value instanceof Vec2 vector
            ? Double.isFinite((double) vector.x() + vector.y())
            : super.isValid(value);
  }

  @Override
  public FlatValue flatten(Flattening flattening) {
    FlatValue general = super.flatten(flattening);
    if (!(access instanceof BuiltInAccess)) {
      return general;
    }
    // The library's own vectors are most of the lanes of most games, so they skip the dispatch.
    Quantizer axes = ((ScalarNode) parts[0].node()).flatten(flattening).quantizer;
    boolean exactAxes = axes instanceof Quantizer.Finite;
    return new FlatValue(general.bindings, general.exactSize) {
      @Override
      void pack(Object value, long[] lanes, int offset) {
        for (int axis = 0; axis < size; axis++) {
          lanes[offset + axis] = axes.encode(BuiltInAccess.VEC3.primitive(value, axis));
        }
      }

      @Override
      Object unpack(long[] lanes, int offset, Object[] bulk) {
        float x = axis(lanes[offset]);
        float y = axis(lanes[offset + 1]);
        return size == 2 ? new Vec2(x, y) : new Vec3(x, y, axis(lanes[offset + 2]));
      }

      private float axis(long lane) {
        if (exactAxes) {
          return NumericType.isFinite(lane, Float.SIZE) ? Float.intBitsToFloat((int) lane) : 0;
        }
        return Float.intBitsToFloat((int) axes.decode(lane));
      }

      @Override
      void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
        general.widen(lanes, offset, exact, exactOffset);
      }

      @Override
      void addTo(Widening.Builder widening, int offset, int exactOffset) {
        general.addTo(widening, offset, exactOffset);
      }
    };
  }

  @Override
  public boolean withinTolerance(Object predicted, Object actual) {
    if (limit < 0) {
      return super.withinTolerance(predicted, actual);
    }
    double squared = 0;
    for (int axis = 0; axis < types.length; axis++) {
      double gap =
          NumericType.wrapAngle(coordinate(predicted, axis) - coordinate(actual, axis), turn);
      squared += gap * gap;
    }
    return squared <= limit;
  }

  @Override
  public void differences(String prefix, Object predicted, Object actual, List<Difference> found) {
    if (!(access instanceof BuiltInAccess)) {
      super.differences(prefix, predicted, actual, found);
    } else if (!predicted.equals(actual)) {
      found.add(new Difference(prefix, predicted, actual));
    }
  }
}
