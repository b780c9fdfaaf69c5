package dev.netcode.schema;

import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where a state's position, platform and orientations lie among its exact lanes. Immutable. */
public final class Geometry {
  private static final List<Vec3> AXES =
      List.of(new Vec3(0, 0, 1), new Vec3(0, 1, 0), new Vec3(1, 0, 0));

  private final int positionLane;
  private final int dimensions;
  private final NumericType[] axisTypes;
  private final int platformLane;
  private final List<Turn> turns = new ArrayList<>();
  private final boolean hasQuat;

  Geometry(
      Layout<?> exact, Layout<?> shared, @Nullable String position, @Nullable String platform) {
    List<String> paths = exact.lanes().stream().map(Lane::path).collect(Collectors.toList());
    int[] axes =
        IntStream.range(0, paths.size())
            .filter(lane -> position != null && paths.get(lane).startsWith(position + "."))
            .toArray();
    positionLane = axes.length == 0 ? -1 : axes[0];
    dimensions = axes.length;
    axisTypes =
        Arrays.stream(axes)
            .mapToObj(lane -> exact.bindings().get(lane).floatType())
            .toArray(NumericType[]::new);
    platformLane = paths.indexOf(platform);
    hasQuat =
        shared.bindings().stream().anyMatch(binding -> binding.kind() == LaneBinding.Kind.ROTATION);
    for (int lane = 0; lane < paths.size(); lane += exact.bindings().get(lane).span()) {
      if (shared.lanes().contains(exact.lanes().get(lane))) {
        addTurns(exact.bindings().get(lane), lane);
      }
    }
  }

  private void addTurns(LaneBinding binding, int lane) {
    if (binding.kind() == LaneBinding.Kind.ROTATION) {
      turns.add(
          0, (from, to) -> QuatLanes.get(to, lane).multiply(QuatLanes.get(from, lane).conjugate()));
    } else if (binding.kind().turn() != 0) {
      NumericType type = binding.floatType();
      double radiansPerUnit = 2 * Math.PI / binding.kind().turn();
      for (Vec3 axis : dimensions == 2 ? AXES.subList(0, 1) : AXES) {
        for (double scale : new double[] {radiansPerUnit, -radiansPerUnit}) {
          turns.add(
              (from, to) ->
                  Quat.fromAxisAngle(
                      axis, (float) (scale * (type.value(to[lane]) - type.value(from[lane])))));
        }
      }
    }
  }

  /** Returns how far the position moves from one state to another. */
  public Vec3 offset(long[] from, long[] to) {
    return offset(from, this, to);
  }

  /**
   * Returns the offset from a state's position to that of a state of another kind. It subtracts
   * before it narrows to floats, so it is as precise far from the origin as near it.
   */
  public Vec3 offset(long[] from, Geometry other, long[] to) {
    return new Vec3(
        (float) (other.coordinate(to, 0) - coordinate(from, 0)),
        (float) (other.coordinate(to, 1) - coordinate(from, 1)),
        (float) (other.coordinate(to, 2) - coordinate(from, 2)));
  }

  /** Returns the distance between two positions, without allocating. */
  public double distance(long[] one, long[] other) {
    double squared = 0;
    for (int axis = 0; axis < dimensions; axis++) {
      double gap = coordinate(one, axis) - coordinate(other, axis);
      squared += gap * gap;
    }
    return Math.sqrt(squared);
  }

  /** Fills in the position's part of an error, as {@link Schema#addError} would. */
  public void setOffset(double[] error, Vec3 offset) {
    for (int axis = 0; axis < dimensions; axis++) {
      error[positionLane + axis] = axis == 0 ? offset.x() : axis == 1 ? offset.y() : offset.z();
    }
  }

  public boolean isPositionLane(int lane) {
    return lane >= positionLane && lane < positionLane + dimensions;
  }

  public boolean canRide() {
    return platformLane >= 0;
  }

  /** Returns the id of the platform that a state stands on, or 0. */
  public long platform(long[] lanes) {
    return platformLane < 0 ? 0 : lanes[platformLane];
  }

  /**
   * Returns every way in which the shared fields could describe the entity's orientation. A game
   * does not declare which is right, so the candidates are each {@link Quat}, and then each angle
   * about each axis in either sense.
   */
  public List<Turn> possibleTurns() {
    return Collections.unmodifiableList(turns);
  }

  /** Says whether the first candidate is a safe guess: a {@link Quat}, or an angle in a 2D game. */
  public boolean hasUsualTurn() {
    return !turns.isEmpty() && (hasQuat || dimensions == 2);
  }

  private double coordinate(long[] lanes, int axis) {
    return axis < dimensions ? axisTypes[axis].value(lanes[positionLane + axis]) : 0;
  }

  /** One interpretation of a state's fields as an orientation. */
  public interface Turn {
    /** Returns the rotation that takes the entity from one state to another. */
    Quat between(long[] from, long[] to);
  }
}
