package dev.netcode.schema;

import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import java.lang.invoke.MethodHandle;
import java.util.List;

/**
 * The node for a {@link Vec2} or a {@link Vec3}: a record of floats that is compared as a whole.
 */
final class VectorNode extends RecordNode {
  private final FieldAnnotations annotations;

  VectorNode(
      String path, MethodHandle constructor, List<Part> parts, FieldAnnotations annotations) {
    super(path, constructor, parts);
    this.annotations = annotations;
  }

  @Override
  public MethodHandle comparer() {
    if (!annotations.hasTolerance()) {
      return super.comparer();
    }
    double limit = annotations.tolerance() * annotations.tolerance();
    double turn = annotations.turn();
    if (parts().size() == 2) {
      return MethodHandleComposer.pairTest(
          (first, second) -> squaredGap((Vec2) first, (Vec2) second, turn) <= limit);
    }
    return MethodHandleComposer.pairTest(
        (first, second) -> squaredGap((Vec3) first, (Vec3) second, turn) <= limit);
  }

  @Override
  public void differences(String path, Object predicted, Object actual, List<Difference> found) {
    if (!predicted.equals(actual)) {
      found.add(new Difference(path, predicted, actual));
    }
  }

  private static double squaredGap(Vec2 first, Vec2 second, double turn) {
    return squaredGap(first.x(), second.x(), turn) + squaredGap(first.y(), second.y(), turn);
  }

  private static double squaredGap(Vec3 first, Vec3 second, double turn) {
    return squaredGap(first.x(), second.x(), turn)
        + squaredGap(first.y(), second.y(), turn)
        + squaredGap(first.z(), second.z(), turn);
  }

  private static double squaredGap(double first, double second, double turn) {
    double gap = NumericType.wrapAngle(first - second, turn);
    return gap * gap;
  }
}
