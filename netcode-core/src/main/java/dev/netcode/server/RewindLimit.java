package dev.netcode.server;

import dev.netcode.catalog.Catalog;
import dev.netcode.input.InputReceiver;
import dev.netcode.input.ViewClaim;
import dev.netcode.protocol.ServerSession;

/** How far into the past one client may claim to have been looking. */
final class RewindLimit {
  // Beyond the round trip and its input's wait, an honest client is behind by its view delay.
  private static final double JITTER_ALLOWANCE = 4;
  private static final double BUFFER_ALLOWANCE_NANOS = 100e6;
  private static final int BUFFER_ALLOWANCE_SNAPSHOTS = 3;
  // What a client predicts is drawn a tick back, in a picture that may be a long frame old.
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

  /** Returns the picture that the client claims, as far back as its link explains. */
  ViewClaim allow(ServerSession<?> session, long tick) {
    InputReceiver<?> inputs = session.inputs();
    ViewClaim claim = inputs.picture();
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
        (double) (inputs.pictureBeforeTick() - 2) - catalog.toTicks(LONGEST_FRAME_NANOS);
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
