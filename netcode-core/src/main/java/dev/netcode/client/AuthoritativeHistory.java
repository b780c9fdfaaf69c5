package dev.netcode.client;

import dev.netcode.bulk.BulkHistory;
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
  private final BulkHistory bulk;
  private final long[] row;
  private final int ticksPerSnapshot;
  private long newestTick = Long.MIN_VALUE;

  /** The layout must be the owner's, and {@code noParts} must be empty. */
  AuthoritativeHistory(WireLayout<?> wireLayout, SnapshotParts noParts, int ticksPerSnapshot) {
    this.wireLayout = wireLayout;
    this.ticksPerSnapshot = ticksPerSnapshot;
    ring = new SampleRing(wireLayout.width());
    bulk = new BulkHistory(wireLayout.layout());
    row = new long[wireLayout.width()];
    // With no snapshot known to be whole, the sampler interpolates across one that was not
    // reconciled. It would otherwise assume that the server left the entity out.
    samples = new ReceivedSamples(wireLayout, ring, bulk, noParts, ticksPerSnapshot);
  }

  void add(PredictedBody<S> body) {
    if (body.authoritativeTick() > newestTick) {
      newestTick = body.authoritativeTick();
      wireLayout.pack(body.authoritative(), null, body.authoritativeTeleports(), 0, row);
      bulk.record(body.authoritative(), newestTick / ticksPerSnapshot);
      ring.put(newestTick / ticksPerSnapshot, row, 0, false);
    }
  }
}
