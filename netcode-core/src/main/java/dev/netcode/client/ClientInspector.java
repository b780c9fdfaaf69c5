package dev.netcode.client;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.PoseInspection;
import dev.netcode.bridge.PredictionProbe;
import dev.netcode.input.InputSender;
import dev.netcode.input.ViewClaim;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.replication.ReceivedEntity;
import dev.netcode.smoothing.RenderFrame;
import org.jspecify.annotations.Nullable;

/** Answers the testkit's questions about a client. */
record ClientInspector(ClientLoop<?> loop, int ticksPerSnapshot) implements ClientInspection {

  @Override
  @SuppressWarnings("unchecked") // Packing the input checks its class.
  public void submitInput(Object input) {
    ((InputSender<Object>) loop.session.inputs).frame(input, loop.viewClaim());
  }

  @Override
  public void addProbe(PredictionProbe probe) {
    loop.predicted.probe = loop.predicted.probe.andThen(probe);
  }

  @Override
  public int historyTicks() {
    return loop.bodies.historyTicks();
  }

  @Override
  public long queuedBytes() {
    return loop.session.channel.queuedBytes();
  }

  @Override
  public @Nullable Object predictedAt(long id, long tick) {
    PredictedBody<?> body = loop.bodies.find(id);
    return body == null ? null : body.stateAt(tick);
  }

  @Override
  public @Nullable Sample receivedBy(long id, long tick) {
    ReceivedEntity<?> remote = loop.scene.router.latest(id);
    int index = remote == null ? -1 : remote.samples().floor(tick / ticksPerSnapshot);
    return remote == null || index < 0 || remote.goneTick() <= tick
        ? null
        : new Sample(remote.samples().snapshot(index) * ticksPerSnapshot, remote.state(index));
  }

  @Override
  public PoseInspection poseOf(Object view) {
    return new PresentedPoseInspector((ClientEntity<?>) view, loop.scene, ticksPerSnapshot);
  }

  @Override
  public Moment frame() {
    RenderFrame frame = loop.frame;
    return new Moment(
        frame.nowNanos,
        frame.viewTick,
        ViewClaim.rounded(frame.viewTick),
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
  public boolean isPredictedGone(long id) {
    return loop.scene.isPredictedGone(loop.scene.router.latest(id));
  }

  @Override
  public long sentNearbyAt(long id) {
    ReceivedEntity<?> nearby = loop.scene.router.nearby(id);
    return nearby == null ? Long.MIN_VALUE : nearby.newestSnapshot() * ticksPerSnapshot;
  }

  @Override
  public long nearbySince(long id) {
    ReceivedEntity<?> nearby = loop.scene.router.nearby(id);
    return nearby == null ? Long.MIN_VALUE : nearby.firstSnapshot() * ticksPerSnapshot;
  }

  @Override
  public long oldestOverlayTick() {
    long oldest = Long.MAX_VALUE;
    for (Overlay<?> overlay : loop.scene.overlays.all()) {
      oldest = Math.min(oldest, overlay.oldestTick());
    }
    return oldest;
  }

  @Override
  public boolean wasIntroducedBy(long id, long tick) {
    ReceivedEntity<?> remote = loop.scene.router.latest(id);
    return remote != null
        && !remote.wireLayout().isPredicted()
        && remote.firstSnapshot() * ticksPerSnapshot <= tick
        && (double) remote.goneTick() > loop.frame.viewTick;
  }

  @Override
  public boolean isSpawnOfNewestPress(long id) {
    PredictedBody<?> body = loop.bodies.find(id);
    long press = loop.session.inputs.press();
    return body != null && press != 0 && body.causingPress == press;
  }
}
