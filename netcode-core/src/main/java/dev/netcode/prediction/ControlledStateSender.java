package dev.netcode.prediction;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.WireLayout;
import dev.netcode.simulation.Body;
import org.jspecify.annotations.Nullable;

/**
 * Sends the controlled entity's state from the server. It goes in full, unless the client's
 * checksum shows that the client predicted exactly that state.
 */
public final class ControlledStateSender {
  private final ExactStateCodec exact;
  // A checksum covers its snapshot's number, so a stale one simply fails to match. Zero is none.
  private final int[] claims = new int[1 << ExactStateCodec.SLOT_BITS];
  private long lateInputTick = Long.MIN_VALUE;
  private long serverChangeTick = Long.MIN_VALUE;
  private boolean lastClaimHeld = true;
  private long corrections;
  private long unconfirmedThroughTick = Long.MIN_VALUE;

  public ControlledStateSender(ExactStateCodec exact) {
    this.exact = exact;
  }

  /** Returns how often the client's prediction has gone wrong. */
  public long corrections() {
    return corrections;
  }

  public void inputWasLate(long tick) {
    lateInputTick = tick;
  }

  /**
   * Sends the state in full up to a tick whatever the client claims, because only then are the
   * causes of a correction sent too.
   */
  public void sendCausesThrough(long tick) {
    unconfirmedThroughTick = tick;
  }

  public void serverChanged(long tick) {
    serverChangeTick = tick;
  }

  public void readClaims(BitReader in) {
    for (int left = in.readUnsigned(ExactStateCodec.MAX_CLAIMS); left > 0; left--) {
      int slot = (int) in.read(ExactStateCodec.SLOT_BITS);
      claims[slot] = (int) in.read(ExactStateCodec.CHECKSUM_BITS);
    }
  }

  public void write(BitWriter out, @Nullable Body<?> controlled, long snapshot, long tick) {
    out.writeFlag(controlled != null);
    if (controlled == null) {
      return;
    }
    int checksum = exact.checksum(controlled, snapshot);
    int slot = (int) snapshot & (claims.length - 1);
    boolean asClaimed = checksum == claims[slot] && checksum != 0;
    if (claims[slot] != 0) {
      // One misprediction makes every claim fail for a round trip, so only the first is counted.
      corrections += lastClaimHeld && !asClaimed ? 1 : 0;
      lastClaimHeld = asClaimed;
      claims[slot] = 0;
    }
    asClaimed &= tick > unconfirmedThroughTick;
    out.writeFlag(asClaimed);
    if (asClaimed) {
      out.write(checksum, ExactStateCodec.ECHO_BITS);
      return;
    }
    out.writeUnsigned(controlled.id().value());
    out.writeUnsigned(controlled.kind().index());
    controlled.identity().write(out, tick);
    out.write(controlled.teleports(), WireLayout.TELEPORT_BITS);
    out.writeUnsigned(controlled.spawnCount());
    CauseAge.write(out, lateInputTick, tick);
    CauseAge.write(out, serverChangeTick, tick);
    if (exact.hasWorldMotors) {
      CauseAge.write(out, controlled.lastWorldMotorTick(), tick);
    }
    exact.write(controlled, out);
  }
}
