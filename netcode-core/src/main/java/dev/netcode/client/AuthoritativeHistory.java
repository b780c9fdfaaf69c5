package dev.netcode.client;

import dev.netcode.catalog.WireLayout;
import dev.netcode.history.SampleRing;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.replication.ReceivedSamples;
import dev.netcode.replication.SnapshotParts;

/** The server's recent states of a predicted entity, which say where it is at the view time. */
final class AuthoritativeHistory<S> {
  final ReceivedSamples samples;
  private final WireLayout<?> wireLayout;
  private final SampleRing ring;
  private final long[] row;
  private final int ticksPerSnapshot;
  private long newestTick = Long.MIN_VALUE;

  /** The form is the owner's, and no snapshot may be whole in {@code noParts}. */
  AuthoritativeHistory(WireLayout<?> wireLayout, SnapshotParts noParts, int ticksPerSnapshot) {
    this.wireLayout = wireLayout;
    this.ticksPerSnapshot = ticksPerSnapshot;
    ring = new SampleRing(wireLayout.width());
    row = new long[wireLayout.width()];
    // A snapshot that was not reconciled is then a plain gap, and not a turn that the entity
    // missed.
    samples = new ReceivedSamples(wireLayout, ring, noParts, ticksPerSnapshot);
  }

  void add(PredictedBody<S> body) {
    if (body.authoritativeTick() > newestTick) {
      newestTick = body.authoritativeTick();
      wireLayout.pack(body.authoritative(), null, body.authoritativeTeleports(), 0, row);
      ring.put(newestTick / ticksPerSnapshot, row, 0, false);
    }
  }
}
