package dev.netcode.schema;

import java.util.Arrays;
import java.util.List;

/**
 * Interpolates between exact rows, and applies smoothing errors to them. An error is an array with
 * an offset for each lane. The output of a blend may be one of its inputs.
 */
final class Blender {
  private final LaneBinding[] bindings;
  private final NumericType[] types;
  private final double[] turns;
  private final boolean blendsAny;

  // Whether each lane is a float that is no angle, which is the usual lane and has a short cut.
  private final boolean[] plainFloats;

  // Whether each lane stays as it is when both ends are equal, which is so for all but rotations.
  private final boolean[] keptIfEqual;

  Blender(List<LaneBinding> exactBindings) {
    bindings = exactBindings.toArray(new LaneBinding[0]);
    types = exactBindings.stream().map(LaneBinding::floatType).toArray(NumericType[]::new);
    turns = exactBindings.stream().mapToDouble(binding -> binding.kind().turn()).toArray();
    plainFloats = new boolean[bindings.length];
    keptIfEqual = new boolean[bindings.length];
    for (int lane = 0; lane < bindings.length; lane++) {
      LaneBinding.Kind kind = bindings[lane].kind();
      plainFloats[lane] = kind == LaneBinding.Kind.LINEAR && types[lane].bits() == Float.SIZE;
      keptIfEqual[lane] = kind != LaneBinding.Kind.ROTATION;
    }
    blendsAny =
        exactBindings.stream().anyMatch(binding -> binding.lane().shape() == Lane.Shape.FLOATING);
  }

  /** Says whether any lane can take a value between two others. */
  boolean blendsAny() {
    return blendsAny;
  }

  void blend(long[] from, long[] to, float share, long[] out) {
    long[] switched = share >= 1 ? to : from;
    if (share == 0 || share == 1 || !Float.isFinite(share)) {
      System.arraycopy(switched, 0, out, 0, bindings.length);
      return;
    }
    for (int lane = 0; lane < bindings.length; lane++) {
      if (from[lane] == to[lane] && keptIfEqual[lane]) {
        out[lane] = from[lane];
        continue;
      }
      if (plainFloats[lane]) {
        out[lane] = blendFloat(from[lane], to[lane], share);
        continue;
      }
      LaneBinding binding = bindings[lane];
      switch (binding.kind()) {
        case DISCRETE, PRESS, HELD -> out[lane] = switched[lane];
        case LINEAR, DEGREES, RADIANS ->
            out[lane] =
                from[lane] == to[lane]
                    ? from[lane]
                    : moved(lane, from[lane], share * difference(lane, to, from));
        case ROTATION -> {
          QuatLanes.blend(from, to, lane, share, out);
          lane += binding.span() - 1;
        }
        case SELECTOR, CASE -> {
          int span = from[lane] == to[lane] ? 1 : binding.span();
          System.arraycopy(switched, lane, out, lane, span);
          lane += span - 1;
        }
      }
    }
  }

  /** Gives the same bits as {@link #moved} does for a float that is no angle. */
  private static long blendFloat(long from, long to, float share) {
    double start = Float.intBitsToFloat((int) from);
    double amount = share * (Float.intBitsToFloat((int) to) - start);
    long result = Float.floatToRawIntBits((float) (start + amount));
    return amount != 0 && NumericType.isFinite(result, Float.SIZE) ? result : from;
  }

  void addError(long[] shown, long[] corrected, double[] error) {
    for (int lane = 0; lane < bindings.length; lane++) {
      LaneBinding binding = bindings[lane];
      switch (binding.kind()) {
        case DISCRETE, PRESS, HELD -> {}
        case LINEAR, DEGREES, RADIANS -> {
          double sum =
              NumericType.wrapAngle(error[lane] + difference(lane, shown, corrected), turns[lane]);
          error[lane] = Double.isFinite(sum) ? sum : 0;
        }
        case ROTATION -> {
          QuatLanes.addError(shown, corrected, lane, error);
          lane += binding.span() - 1;
        }
        case SELECTOR, CASE -> {
          // After a change of length, key or case, the same lanes may hold different things.
          int span = shown[lane] == corrected[lane] ? 1 : binding.span();
          Arrays.fill(error, lane, lane + span, 0);
          lane += span - 1;
        }
      }
    }
  }

  void applyError(long[] lanes, double[] error) {
    for (int lane = 0; lane < bindings.length; lane++) {
      LaneBinding binding = bindings[lane];
      switch (binding.kind()) {
        case DISCRETE, PRESS, HELD, SELECTOR, CASE -> {}
        case LINEAR, DEGREES, RADIANS ->
            lanes[lane] = moved(lane, lanes[lane], withinRange(lane, lanes[lane], error[lane]));
        case ROTATION -> {
          QuatLanes.rotate(lanes, lane, error[lane], error[lane + 1], error[lane + 2], lanes);
          lane += binding.span() - 1;
        }
      }
    }
  }

  private double difference(int lane, long[] end, long[] start) {
    return NumericType.wrapAngle(
        types[lane].value(end[lane]) - types[lane].value(start[lane]), turns[lane]);
  }

  /** Shortens a move so that it ends at the declared limit. A predicted value may lie beyond it. */
  private double withinRange(int lane, long start, double amount) {
    double value = types[lane].value(start);
    double least = Math.min(0, bindings[lane].min() - value);
    return Math.max(least, Math.min(amount, Math.max(0, bindings[lane].max() - value)));
  }

  /**
   * Returns a lane plus an amount, or the lane itself on overflow. An angle that was within half a
   * turn of zero stays so.
   */
  private long moved(int lane, long start, double amount) {
    if (amount == 0) {
      return start;
    }
    NumericType type = types[lane];
    double value = type.value(start);
    double turn = turns[lane];
    double sum = value + amount;
    long result =
        type.lane(Math.abs(value) <= (float) (turn / 2) ? NumericType.wrapAngle(sum, turn) : sum);
    return NumericType.isFinite(result, type.bits()) ? result : start;
  }
}
