package dev.netcode.client;

import dev.netcode.interpolation.Pose;
import dev.netcode.replication.ReceivedSamples;
import dev.netcode.replication.Track;
import dev.netcode.simulation.Body;
import dev.netcode.smoothing.Frame;
import org.jspecify.annotations.Nullable;

/**
 * An entity that is not predicted, as motors read it. It stands at its newest snapshot, unless it
 * is of a kind that is ridden. Then it moves on as it has been moving, so that it carries a
 * predicted rider as it does on the server.
 */
final class ObservedBody<S> extends Body<S> {
  final Track<S> track;
  private final Scene scene;
  private @Nullable Forecast forecast;

  ObservedBody(Track<S> track, Scene scene) {
    super(track.identity(), track.form().kind(), track.newest());
    this.track = track;
    this.scene = scene;
  }

  @Override
  public S state() {
    if (!scene.isRidden(kind())) {
      return track.newest();
    }
    forecast =
        forecast == null
            ? new Forecast(scene.samplesOf(track), new Pose(kind().schema()))
            : forecast;
    Frame frame = scene.frame;
    scene
        .samplers
        .of(kind())
        .forecast(
            forecast.samples(), frame.basisTick, (double) frame.simulatedTick, forecast.pose());
    return kind().schema().exact().unpack(forecast.pose().lanes, 0);
  }

  private record Forecast(ReceivedSamples samples, Pose pose) {}
}
