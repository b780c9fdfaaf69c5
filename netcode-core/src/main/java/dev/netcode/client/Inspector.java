package dev.netcode.client;

import dev.netcode.input.InputSender;
import dev.netcode.input.Picture;
import dev.netcode.prediction.Inspection;
import dev.netcode.prediction.Portrait;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.prediction.Probe;
import dev.netcode.replication.Track;
import dev.netcode.smoothing.Frame;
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

  @Override
  public Portrait portrait(Object view) {
    return new InspectedPortrait((ClientEntity<?>) view, loop.scene, ticksPerSnapshot);
  }

  @Override
  public Moment frame() {
    Frame frame = loop.frame;
    return new Moment(
        frame.nowNanos,
        frame.viewTick,
        Picture.rounded(frame.viewTick),
        frame.simulatedTick,
        frame.tickShare,
        frame.predictedTick(),
        frame.predicting,
        frame.interpolating,
        frame.smoothing);
  }

  @Override
  public boolean isPlaying() {
    return loop.isPlaying();
  }

  @Override
  public boolean decodesEntities() {
    return loop.decodingEntities;
  }

  @Override
  public boolean holdsWhole(long snapshotTick) {
    return snapshotTick >= 0 && loop.scene.parts.isWhole(snapshotTick / ticksPerSnapshot);
  }

  @Override
  public boolean shows(long id) {
    return loop.scene.find(id) != null;
  }

  @Override
  public boolean predicts(long id) {
    return loop.bodies.find(id) != null;
  }

  @Override
  public boolean wasIntroducedBy(long id, long tick) {
    Track<?> track = loop.scene.sightings.latest(id);
    return track != null
        && !track.form().isPredicted()
        && track.samples().snapshot(0) * ticksPerSnapshot <= tick
        && (double) track.goneTick() > loop.frame.viewTick;
  }

  @Override
  public boolean isSpawnOfNewestPress(long id) {
    PredictedBody<?> body = loop.bodies.find(id);
    long press = loop.session.inputs.press();
    return body != null && press != 0 && Inspection.causingPress(body) == press;
  }
}
