package dev.netcode.schema;

import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import java.lang.invoke.MethodHandle;
import java.util.List;

/** A {@link Vec2} or a {@link Vec3}: a record of floats that is compared as a whole. */
final class VectorNode extends RecordNode {
  private final Marks marks;

  VectorNode(String path, MethodHandle constructor, List<Part> parts, Marks marks) {
    super(path, constructor, parts);
    this.marks = marks;
  }

  @Override
  public MethodHandle comparer() {
    if (!marks.hasTolerance()) {
      return super.comparer();
    }
    double limit = marks.tolerance() * marks.tolerance();
    double turn = marks.turn();
    if (parts().size() == 2) {
      return Handles.pairTest(
          (first, second) -> squaredGap((Vec2) first, (Vec2) second, turn) <= limit);
    }
    return Handles.pairTest(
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
    double gap = Angles.wrap(first - second, turn);
    return gap * gap;
  }
}
