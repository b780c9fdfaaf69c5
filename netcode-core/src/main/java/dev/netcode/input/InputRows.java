package dev.netcode.input;

import dev.netcode.history.RowRanges;
import dev.netcode.schema.Lane;
import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import java.util.List;

/**
 * Operations on input rows. A row has the record's rounded lanes, and then three for the {@link
 * ViewClaim}: how far the view time lies before the row's tick, the snapshot that was held, and how
 * far the predicted entities were drawn ahead of the view time, or 0.
 */
final class InputRows<I> {
  static final List<Lane> VIEW_CLAIM_LANES =
      List.of(
          new Lane("(view)", Long.SIZE, Lane.Shape.NUMBER),
          new Lane("(held)", Byte.SIZE, Lane.Shape.NUMBER),
          new Lane("(lead)", Short.SIZE, Lane.Shape.NUMBER));

  private static final int VIEW_STEPS_PER_TICK = ViewClaim.VIEW_STEPS_PER_TICK;
  private static final long NO_VIEW = Long.MIN_VALUE;
  // A lane of 0 says that the server need not know, so a lead of nothing has a value of its own.
  private static final long ZERO_LEAD = Short.MIN_VALUE;

  private final Layout<I> layout;
  private final int[] pressLanes;
  private final int[] aimLanes;
  private final int[] caseLanes;
  private final int[] intentLanes;
  private final int viewLane;

  InputRows(Schema<I> schema) {
    layout = schema.rounded();
    pressLanes = schema.pressLanes();
    aimLanes = schema.aimLanes();
    caseLanes = schema.caseLanes();
    intentLanes = schema.intentLanes();
    viewLane = layout.size();
  }

  int width() {
    return viewLane + VIEW_CLAIM_LANES.size();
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

  /** Compares two rows, ignoring their view claims. */
  boolean isSameInput(long[] one, long[] other) {
    return RowRanges.startsAs(one, other, 0, viewLane);
  }

  boolean hasPressLanes() {
    return pressLanes.length > 0;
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
    for (int lane : caseLanes) {
      if (target[lane] != source[lane]) {
        // The press belongs to a case that the player has left, and so do its held controls.
        copy(source, target);
      }
    }
    for (int lane : pressLanes) {
      target[lane] |= source[lane];
    }
    for (int lane : intentLanes) {
      target[lane] = source[lane];
    }
    System.arraycopy(source, viewLane, target, viewLane, VIEW_CLAIM_LANES.size());
  }

  void copyAim(long[] source, long[] target) {
    for (int lane : aimLanes) {
      target[lane] = source[lane];
    }
  }

  /**
   * Stores a claim as if the row were for tick 0. {@link #moveBy} then takes it to its real tick.
   */
  void setViewClaim(long[] row, ViewClaim claim) {
    double viewTick = ViewClaim.rounded(claim.viewTick);
    row[viewLane] =
        Double.isFinite(viewTick) ? -Math.round(viewTick * VIEW_STEPS_PER_TICK) : NO_VIEW;
    row[viewLane + 1] = Math.max(Byte.MIN_VALUE, Math.min(claim.heldSnapshot, Byte.MAX_VALUE));
    // The two clocks run together, so the lead seldom changes. NaN rounds to 0.
    long lead = Math.round((claim.predictedTick - viewTick) * ViewClaim.LEAD_STEPS_PER_TICK);
    // Like the view time, it is never rounded up to a whole tick, at which other entities may
    // exist.
    lead -=
        Math.floor(viewTick + (double) lead / ViewClaim.LEAD_STEPS_PER_TICK)
                > Math.floor(claim.predictedTick)
            ? 1
            : 0;
    boolean known = !Double.isNaN(claim.predictedTick - viewTick);
    row[viewLane + 2] =
        known && lead == 0 ? ZERO_LEAD : Math.max(ZERO_LEAD + 1, Math.min(lead, Short.MAX_VALUE));
  }

  /** Keeps a row's view at the same moment while the row moves to a tick this much later. */
  void moveBy(long[] row, long ticks) {
    if (row[viewLane] != NO_VIEW) {
      row[viewLane] += ticks * VIEW_STEPS_PER_TICK;
    }
  }

  void readViewClaim(long[] row, long tick, ViewClaim claim) {
    long lag = row[viewLane];
    long lead = row[viewLane + 2];
    claim.viewTick = lag == NO_VIEW ? Double.NaN : tick - (double) lag / VIEW_STEPS_PER_TICK;
    claim.heldSnapshot = (int) row[viewLane + 1];
    double leadTicks = lead == ZERO_LEAD ? 0 : (double) lead / ViewClaim.LEAD_STEPS_PER_TICK;
    claim.predictedTick = lead == 0 ? Double.NaN : claim.viewTick + leadTicks;
  }

  static void copy(long[] source, long[] target) {
    System.arraycopy(source, 0, target, 0, source.length);
  }
}
