package dev.netcode.input;

/**
 * What a player was looking at when they made an input. With its own record of what it sent, this
 * lets the server work out every pose on that screen. Reused.
 */
public final class ViewClaim {
  static final int VIEW_STEPS_PER_TICK = 32;
  static final int LEAD_STEPS_PER_TICK = 16;

  /** The moment at which delayed entities were drawn, or NaN if there was no picture. */
  public double viewTick = Double.NaN;

  /**
   * Which snapshot the client held whole, counted from the first after {@link #viewTick}. It is the
   * earliest of those after that moment or, if there was none, the newest before. No later one
   * changes a pose. It is 0 whenever the buffer is full, and then costs a bit.
   */
  public int heldSnapshot;

  /** The moment at which predicted entities were drawn, or NaN if the server need not know. */
  public double predictedTick = Double.NaN;

  /**
   * Returns a view time as the server will read it. It is never rounded up to a whole tick, at
   * which a teleport or a despawn may show.
   */
  public static double rounded(double viewTick) {
    double nearest = Math.rint(viewTick * VIEW_STEPS_PER_TICK) / VIEW_STEPS_PER_TICK;
    return Math.min(nearest, Math.floor(viewTick) + 1 - 1.0 / VIEW_STEPS_PER_TICK);
  }

  /** Returns a picture of a full buffer, with nothing predicted in it. */
  public static ViewClaim at(double viewTick) {
    ViewClaim picture = new ViewClaim();
    picture.viewTick = viewTick;
    return picture;
  }
}
