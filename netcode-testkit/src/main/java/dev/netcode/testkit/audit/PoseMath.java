package dev.netcode.testkit.audit;

import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.RecordType.LaneInfo;
import dev.netcode.bridge.RecordType.Precision;
import dev.netcode.field.Degrees;
import dev.netcode.field.Quantized;
import dev.netcode.field.Radians;
import dev.netcode.math.Quat;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads and compares the poses of one kind, which are exact lanes. */
final class PoseMath<S> {
  // Covers the rounding of a few operations on floats.
  private static final double RELATIVE_ERROR = 1e-5;
  // In a position of doubles only offsets pass through floats, so the error stops growing here.
  private static final double LONGEST_OFFSET = 1000;
  private static final int DOUBLE_ULPS = 100;

  final EntityType<S> kind;

  /** The plain numbers that every client gets: no angles, rotations or elements of lists. */
  final List<Quantity> quantities = new ArrayList<>();

  private final List<LaneInfo> lanes;
  private final boolean doublePosition;

  PoseMath(EntityType<S> kind) {
    this.kind = kind;
    lanes = kind.poseLanes();
    doublePosition =
        IntStream.range(0, lanes.size())
            .filter(kind::isPositionLane)
            .allMatch(lane -> lanes.get(lane).bits() == Double.SIZE);
    List<LaneInfo> shared = kind.lanes(Precision.SHARED);
    for (int lane = 0; lane < lanes.size(); lane++) {
      if (lanes.get(lane).floating() && shared.contains(lanes.get(lane))) {
        addIfPlain(lane);
      }
    }
  }

  long[] newPose() {
    return new long[lanes.size()];
  }

  long[] exact(Object state) {
    return kind.pose(state);
  }

  /**
   * Returns a pose as the record's constructor leaves it, or null if that refuses it. What a pose
   * lacks comes from a state.
   */
  long @Nullable [] constructed(long[] pose, Object drawn) {
    try {
      Object state = kind.tryConstruct(pose, drawn);
      return state == null ? null : exact(state);
    } catch (IllegalArgumentException refused) {
      return null;
    }
  }

  double value(long[] pose, int lane) {
    return lanes.get(lane).bits() == Double.SIZE
        ? Double.longBitsToDouble(pose[lane])
        : Float.intBitsToFloat((int) pose[lane]);
  }

  /** Returns the first lane that differs by more than arithmetic explains, or -1. */
  int firstDifference(long[] one, long[] other) {
    for (int lane = 0; lane < one.length; lane++) {
      if (one[lane] != other[lane]
          && (!lanes.get(lane).floating()
              || !isWithin(lane, value(one, lane), value(other, lane), value(other, lane)))) {
        return lane;
      }
    }
    return -1;
  }

  String name(int lane) {
    return lanes.get(lane).path();
  }

  String text(long[] pose, int lane) {
    if (!lanes.get(lane).floating()) {
      return String.valueOf(pose[lane]);
    }
    double value = value(pose, lane);
    return lanes.get(lane).bits() == Double.SIZE
        ? String.valueOf(value)
        : String.valueOf((float) value);
  }

  boolean isWithin(int lane, double value, double least, double most) {
    double size = Math.max(finiteSize(least), finiteSize(most));
    double slack = kind.isPositionLane(lane) ? positionSlack(size) : slack(size);
    return value >= least - slack && value <= most + slack;
  }

  private static double finiteSize(double limit) {
    return Double.isFinite(limit) ? Math.abs(limit) : 0;
  }

  /** Returns the error that arithmetic may leave in numbers of a size. */
  static double slack(double size) {
    return RELATIVE_ERROR * (1 + size);
  }

  /** Returns the error that arithmetic may leave in a position at a distance from the origin. */
  double positionSlack(double size) {
    return doublePosition
        ? slack(Math.min(size, LONGEST_OFFSET)) + DOUBLE_ULPS * Math.ulp(size)
        : slack(size);
  }

  /** Reads the game's own annotations, so that a wrong range in the schema is caught. */
  private void addIfPlain(int lane) {
    Class<?> type = kind.type();
    Quantized declared = null;
    for (String name : name(lane).split("\\.", -1)) {
      RecordComponent component = type.isRecord() ? component(type, name) : null;
      if (component == null
          || component.getType() == Quat.class
          || component.isAnnotationPresent(Degrees.class)
          || component.isAnnotationPresent(Radians.class)) {
        return;
      }
      // An axis of a vector takes the vector's range, unless it declares one itself.
      if (component.isAnnotationPresent(Quantized.class)) {
        declared = component.getAnnotation(Quantized.class);
      }
      type = component.getType();
    }
    quantities.add(
        declared == null
            ? new Quantity(lane, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY)
            : new Quantity(lane, declared.min(), declared.max()));
  }

  private static @Nullable RecordComponent component(Class<?> type, String name) {
    return Arrays.stream(type.getRecordComponents())
        .filter(component -> component.getName().equals(name))
        .findFirst()
        .orElse(null);
  }

  /** A lane that holds a number, and its declared range. */
  record Quantity(int lane, double min, double max) {}
}
