package dev.netcode.server;

import dev.netcode.catalog.Catalog;
import dev.netcode.input.InputReceiver;
import dev.netcode.input.ViewClaim;
import dev.netcode.protocol.ServerSession;

/**
 * Limits how far back one client can make the server rewind, so that a cheat cannot claim more lag
 * than its link has.
 */
final class RewindLimit {
  // An honest client's view lags by its round trip, the time that its input waited on the server,
  // and its interpolation buffer. These allow for the buffer.
  private static final double JITTER_ALLOWANCE = 4;
  private static final double BUFFER_ALLOWANCE_NANOS = 100e6;
  private static final int BUFFER_ALLOWANCE_SNAPSHOTS = 3;
  // Predicted entities are drawn one tick back, and the frame may have been on screen for this
  // long.
  private static final double LONGEST_FRAME_NANOS = 250e6;
  // A view time is rounded on the wire.
  private static final double ROUNDING_TICKS = 1.0 / 32;

  private final Catalog<?> catalog;
  private final long capNanos;
  private long clamped;
  private long clampedAtTick = -1;

  RewindLimit(Catalog<?> catalog, long capNanos) {
    this.catalog = catalog;
    this.capNanos = capNanos;
  }

  /** Returns for how many ticks a rewind could not go back as far as the client claimed. */
  long clamped() {
    return clamped;
  }

  /** Returns the view that the client claims to have drawn, clamped to what its link explains. */
  ViewClaim allow(ServerSession<?> session, long tick) {
    InputReceiver<?> inputs = session.inputs();
    ViewClaim claim = inputs.viewClaim();
    if (Double.isNaN(claim.viewTick)) {
      return ViewClaim.at((double) tick);
    }
    double linkNanos =
        session.recentRoundTripNanos()
            + JITTER_ALLOWANCE * (double) session.channel().acks().jitterNanos();
    double explainedTicks =
        catalog.toTicks(linkNanos + BUFFER_ALLOWANCE_NANOS)
            + inputs.lastWaitTicks()
            + (double) (tick - inputs.intendedTick())
            + BUFFER_ALLOWANCE_SNAPSHOTS * catalog.ticksPerSnapshot();
    double earliestTick =
        (double) tick - Math.min(catalog.toTicks((double) capNanos), explainedTicks);
    ViewClaim allowed =
        ViewClaim.at(Math.min((double) tick, Math.max(claim.viewTick, earliestTick)));
    allowed.heldSnapshot = allowed.viewTick == claim.viewTick ? claim.heldSnapshot : 0;
    double earliestPredicted =
        (double) (inputs.firstTickSentAfterView() - 2) - catalog.toTicks(LONGEST_FRAME_NANOS);
    // NaN passes through.
    allowed.predictedTick =
        Math.min(
            (double) tick - 1,
            Math.max(claim.predictedTick, Math.max(earliestPredicted, earliestTick)));
    if (claim.viewTick < earliestTick - ROUNDING_TICKS && clampedAtTick != tick) {
      clampedAtTick = tick;
      clamped++;
    }
    return allowed;
  }
}
