package dev.netcode.schema;

import java.util.Arrays;
import java.util.List;

/**
 * Blends and smooths exact lanes. An error has an element for each lane. The output of a blend may
 * be one of its inputs.
 */
final class Blender {
  private final LaneBinding[] slots;
  private final NumericType[] types;
  private final double[] turns;

  Blender(List<LaneBinding> exactSlots) {
    slots = exactSlots.toArray(LaneBinding[]::new);
    types =
        exactSlots.stream()
            .map(slot -> slot.lane().bits() == Double.SIZE ? NumericType.DOUBLE : NumericType.FLOAT)
            .toArray(NumericType[]::new);
    turns = exactSlots.stream().mapToDouble(slot -> Angles.turnOf(slot.kind())).toArray();
  }

  int errorSize() {
    return slots.length;
  }

  void blend(long[] from, long[] to, float share, long[] out) {
    long[] switched = share >= 1 ? to : from;
    if (share == 0 || share == 1 || !Float.isFinite(share)) {
      System.arraycopy(switched, 0, out, 0, slots.length);
      return;
    }
    for (int lane = 0; lane < slots.length; lane++) {
      LaneBinding slot = slots[lane];
      switch (slot.kind()) {
        case DISCRETE, PRESS, HELD -> out[lane] = switched[lane];
        case LINEAR, DEGREES, RADIANS ->
            out[lane] =
                from[lane] == to[lane]
                    ? from[lane]
                    : moved(lane, from[lane], share * gap(lane, to, from));
        case ROTATION -> {
          Rotations.blend(from, to, lane, share, out);
          lane += slot.span() - 1;
        }
        case LIST -> {
          int span = from[lane] == to[lane] ? 1 : slot.span();
          System.arraycopy(switched, lane, out, lane, span);
          lane += span - 1;
        }
      }
    }
  }

  void addError(long[] shown, long[] corrected, double[] error) {
    for (int lane = 0; lane < slots.length; lane++) {
      LaneBinding slot = slots[lane];
      switch (slot.kind()) {
        case DISCRETE, PRESS, HELD -> {}
        case LINEAR, DEGREES, RADIANS -> {
          double sum = Angles.wrap(error[lane] + gap(lane, shown, corrected), turns[lane]);
          error[lane] = Double.isFinite(sum) ? sum : 0;
        }
        case ROTATION -> {
          Rotations.addError(shown, corrected, lane, error);
          lane += slot.span() - 1;
        }
        case LIST -> {
          // With another length, the elements at one index are no longer the same thing.
          int span = shown[lane] == corrected[lane] ? 1 : slot.span();
          Arrays.fill(error, lane, lane + span, 0);
          lane += span - 1;
        }
      }
    }
  }

  void applyError(long[] lanes, double[] error) {
    for (int lane = 0; lane < slots.length; lane++) {
      LaneBinding slot = slots[lane];
      switch (slot.kind()) {
        case DISCRETE, PRESS, HELD, LIST -> {}
        case LINEAR, DEGREES, RADIANS ->
            lanes[lane] = moved(lane, lanes[lane], withinRange(lane, lanes[lane], error[lane]));
        case ROTATION -> {
          Rotations.rotate(lanes, lane, error[lane], error[lane + 1], error[lane + 2], lanes);
          lane += slot.span() - 1;
        }
      }
    }
  }

  private double gap(int lane, long[] end, long[] start) {
    return Angles.wrap(types[lane].value(end[lane]) - types[lane].value(start[lane]), turns[lane]);
  }

  /** Shortens a move so that it ends at the declared limit. A predicted value may lie beyond it. */
  private double withinRange(int lane, long start, double amount) {
    double value = types[lane].value(start);
    double least = Math.min(0, slots[lane].min() - value);
    return Math.max(least, Math.min(amount, Math.max(0, slots[lane].max() - value)));
  }

  /** Adds to a number unless it would overflow. An angle that was wrapped stays wrapped. */
  private long moved(int lane, long start, double amount) {
    if (amount == 0) {
      return start;
    }
    NumericType type = types[lane];
    double value = type.value(start);
    double turn = turns[lane];
    double sum = value + amount;
    long result = type.lane(Math.abs(value) <= (float) (turn / 2) ? Angles.wrap(sum, turn) : sum);
    return NumericType.isFinite(result, type.bits()) ? result : start;
  }
}
