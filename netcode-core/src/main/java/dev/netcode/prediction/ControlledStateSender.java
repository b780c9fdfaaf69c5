package dev.netcode.prediction;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bulk.BulkChannel;
import dev.netcode.bulk.BulkDigest;
import dev.netcode.bulk.BulkHistory;
import dev.netcode.bulk.BulkSender;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.WireLayout;
import dev.netcode.simulation.Body;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends the controlled entity's state from the server. It goes in full, unless the client's
 * checksum shows that the client predicted exactly that state.
 */
public final class ControlledStateSender {
  private final ExactStateCodec exact;
  private final BulkChannel channel;
  private final BulkDigest digest = new BulkDigest();

  // One for each kind, and not for each entity, so that a change of entity never loses a base.
  private final Map<EntityKind<?>, BulkSender> bulkSenders = new HashMap<>();
  // A checksum covers its snapshot's number, so a stale one simply fails to match. Zero is none.
  private final int[] claims = new int[1 << ExactStateCodec.SLOT_BITS];
  private long lateInputTick = Long.MIN_VALUE;
  private long serverChangeTick = Long.MIN_VALUE;
  private boolean lastClaimHeld = true;
  private long corrections;
  private long unconfirmedThroughTick = Long.MIN_VALUE;

  public ControlledStateSender(ExactStateCodec exact, BulkChannel channel) {
    this.channel = channel;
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
    int checksum = exact.checksum(controlled, snapshot, digest);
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
    out.writeFlag(controlled.isKeyedById());
    CauseAge.write(out, lateInputTick, tick);
    CauseAge.write(out, serverChangeTick, tick);
    if (exact.hasWorldMotors) {
      CauseAge.write(out, controlled.lastWorldMotorTick(), tick);
    }
    int rowStart = out.bitCount();
    exact.write(controlled, out);
    if (!controlled.kind().schema().bulkFields().isEmpty()) {
      writeBulk(out, controlled, snapshot, out.bitCount() - rowStart);
    }
  }

  private void writeBulk(BitWriter out, Body<?> controlled, long snapshot, int rowBits) {
    BulkSender sender =
        bulkSenders.computeIfAbsent(
            controlled.kind(),
            kind ->
                new BulkSender(
                    channel,
                    new BulkHistory(kind.schema().exact()),
                    BulkSender.CONTROLLED,
                    kind.index(),
                    false));
    sender.history().record(controlled.state(), snapshot);
    sender.plan(rowBits);
    sender.write(out, snapshot);
    sender.sent(snapshot);
  }
}
