package dev.netcode.client;

import dev.netcode.input.InputSender;
import dev.netcode.prediction.Inspection;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.prediction.Probe;
import dev.netcode.replication.Track;
import org.jspecify.annotations.Nullable;

/** Answers the testkit's questions about a client. */
record Inspector(ClientLoop<?> loop, int ticksPerSnapshot) implements Inspection {
  @Override
  public Probe probe() {
    return loop.predicted.probe;
  }

  @Override
  @SuppressWarnings("unchecked") // Packing the input checks its class.
  public void give(Object input) {
    ((InputSender<Object>) loop.session.inputs).frame(input, loop.picture());
  }

  @Override
  public void watch(Probe probe) {
    loop.predicted.probe = probe;
  }

  @Override
  public int historyTicks() {
    return loop.bodies.historyTicks();
  }

  @Override
  public long queuedBytes() {
    return loop.session.wire.queuedBytes();
  }

  @Override
  public @Nullable Object predictedAt(long id, long tick) {
    PredictedBody<?> body = loop.bodies.find(id);
    return body == null ? null : body.stateAt(tick);
  }

  @Override
  public @Nullable Sample receivedBy(long id, long tick) {
    Track<?> track = loop.scene.sightings.latest(id);
    int index = track == null ? -1 : track.samples().floor(tick / ticksPerSnapshot);
    return track == null || index < 0 || track.goneTick() <= tick
        ? null
        : new Sample(track.samples().snapshot(index) * ticksPerSnapshot, track.state(index));
  }
}
