package dev.netcode.input;

/**
 * What a player was looking at when they made an input. With its own record of what it sent, this
 * lets the server work out every pose on that screen. Instances are mutable, and reused.
 */
public final class ViewClaim {
  static final int VIEW_STEPS_PER_TICK = 32;
  static final int LEAD_STEPS_PER_TICK = 16;

  /** The moment at which delayed entities were drawn, or NaN if nothing was drawn. */
  public double viewTick = Double.NaN;

  /**
   * Which complete snapshot the client interpolated towards, counted from the first after {@link
   * #viewTick}. It is the earliest that the client held after that moment or, if there was none,
   * the newest before it. It is 0 unless snapshots were missing, and 0 costs one bit.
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

  /** Returns a claim of a view time with a full snapshot buffer and no predicted entities. */
  public static ViewClaim at(double viewTick) {
    ViewClaim claim = new ViewClaim();
    claim.viewTick = viewTick;
    return claim;
  }
}
