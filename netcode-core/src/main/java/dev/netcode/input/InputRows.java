package dev.netcode.input;

import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import java.util.Arrays;

/**
 * Inputs as rows of integers: the record's rounded lanes, and then the view lag, which is how far
 * the moment that the player saw lies before the row's tick.
 */
final class InputRows<I> {
  private static final int VIEW_STEPS_PER_TICK = 32;
  private static final long NO_VIEW = Long.MIN_VALUE;

  private final Layout<I> layout;
  private final int[] pressLanes;
  private final int[] aimLanes;
  private final int[] intentLanes;
  private final int viewLane;

  InputRows(Schema<I> schema) {
    layout = schema.rounded();
    pressLanes = schema.pressLanes();
    aimLanes = schema.aimLanes();
    intentLanes = schema.intentLanes();
    viewLane = layout.size();
  }

  int width() {
    return viewLane + 1;
  }

  /** Returns the row of a blank input with no view. */
  long[] newRow() {
    long[] row = new long[width()];
    row[viewLane] = NO_VIEW;
    return row;
  }

  void pack(I input, long[] row) {
    layout.pack(input, row, 0);
  }

  I unpack(long[] row) {
    return layout.unpack(row, 0);
  }

  /** Compares all but the view. */
  boolean isSameInput(long[] one, long[] other) {
    return Arrays.equals(one, 0, viewLane, other, 0, viewLane);
  }

  boolean hasPress(long[] row) {
    for (int lane : pressLanes) {
      if (row[lane] != 0) {
        return true;
      }
    }
    return false;
  }

  void clearPresses(long[] row) {
    for (int lane : pressLanes) {
      row[lane] = 0;
    }
  }

  /** Adds one row's presses to another, which also takes the aim and view that go with them. */
  void addPresses(long[] source, long[] target) {
    for (int lane : pressLanes) {
      target[lane] |= source[lane];
    }
    for (int lane : intentLanes) {
      target[lane] = source[lane];
    }
    target[viewLane] = source[viewLane];
  }

  void copyAim(long[] source, long[] target) {
    for (int lane : aimLanes) {
      target[lane] = source[lane];
    }
  }

  /** Sets the view of a row for tick 0. {@link #moveBy} then takes it to its real tick. */
  void setView(long[] row, double viewTick) {
    row[viewLane] =
        Double.isFinite(viewTick) ? -Math.round(viewTick * VIEW_STEPS_PER_TICK) : NO_VIEW;
  }

  /** Keeps a row's view at the same moment while the row moves to a tick this much later. */
  void moveBy(long[] row, long ticks) {
    if (row[viewLane] != NO_VIEW) {
      row[viewLane] += ticks * VIEW_STEPS_PER_TICK;
    }
  }

  double viewTick(long[] row, long tick) {
    long lag = row[viewLane];
    return lag == NO_VIEW ? Double.NaN : tick - (double) lag / VIEW_STEPS_PER_TICK;
  }

  static void copy(long[] source, long[] target) {
    System.arraycopy(source, 0, target, 0, source.length);
  }
}
