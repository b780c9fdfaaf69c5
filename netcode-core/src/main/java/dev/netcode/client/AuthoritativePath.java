package dev.netcode.client;

import dev.netcode.catalog.Form;
import dev.netcode.history.SampleRing;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.replication.ReceivedSamples;
import dev.netcode.replication.SnapshotParts;

/** The server's recent states of a predicted entity, which say where it is at the view time. */
final class AuthoritativePath<S> {
  final ReceivedSamples samples;
  private final Form<?> form;
  private final SampleRing ring;
  private final long[] row;
  private final int ticksPerSnapshot;
  private long newestTick = Long.MIN_VALUE;

  /** The form is the owner's, and no snapshot may be whole in {@code noParts}. */
  AuthoritativePath(Form<?> form, SnapshotParts noParts, int ticksPerSnapshot) {
    this.form = form;
    this.ticksPerSnapshot = ticksPerSnapshot;
    ring = new SampleRing(form.width());
    row = new long[form.width()];
    // A snapshot that was not reconciled is then a plain gap, and not a turn that the entity
    // missed.
    samples = new ReceivedSamples(form, ring, noParts, ticksPerSnapshot);
  }

  void add(PredictedBody<S> body) {
    if (body.authoritativeTick() > newestTick) {
      newestTick = body.authoritativeTick();
      form.pack(body.authoritative(), null, body.authoritativeTeleports(), 0, row);
      ring.put(newestTick / ticksPerSnapshot, row, 0, false);
    }
  }
}
