package dev.netcode.client;

import dev.netcode.interpolation.Pose;
import dev.netcode.replication.ReceivedEntity;
import dev.netcode.replication.ReceivedSamples;
import dev.netcode.simulation.Body;
import dev.netcode.smoothing.RenderFrame;
import org.jspecify.annotations.Nullable;

/**
 * An entity that is not predicted, as motors read it. It stands at its newest snapshot, unless it
 * is of a kind that is ridden. Then it moves on as it has been moving, so that it carries a
 * predicted rider as it does on the server.
 */
final class DelayedBody<S> extends Body<S> {
  final ReceivedEntity<S> remote;
  private final Scene scene;
  private @Nullable Forecast forecast;
  // Set while world motors have changed it. Overlays keeps this.
  @Nullable Overlay<S> overlay;

  DelayedBody(ReceivedEntity<S> remote, Scene scene) {
    super(remote.identity(), remote.wireLayout().kind(), remote.newest());
    this.remote = remote;
    this.scene = scene;
  }

  @Override
  public boolean isSimulated() {
    return false;
  }

  @Override
  public S state() {
    if (overlay == null) {
      return received();
    }
    return overlay.applyTo(received(), remote.newestSnapshot() * scene.ticksPerSnapshot());
  }

  private S received() {
    if (!scene.isRidden(kind())) {
      return remote.newest();
    }
    forecast =
        forecast == null
            ? new Forecast(scene.samplesOf(remote), new Pose(kind().schema()))
            : forecast;
    RenderFrame frame = scene.frame;
    scene
        .samplers
        .of(kind())
        .forecast(
            forecast.samples(), frame.basisTick, (double) frame.simulatedTick, forecast.pose());
    return forecast.pose().toState(kind().schema());
  }

  private record Forecast(ReceivedSamples samples, Pose pose) {}
}
