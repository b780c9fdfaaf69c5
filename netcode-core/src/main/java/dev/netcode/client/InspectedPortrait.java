package dev.netcode.client;

import dev.netcode.history.SampleRing;
import dev.netcode.interpolation.Pose;
import dev.netcode.prediction.Portrait;
import dev.netcode.replication.Track;
import java.util.Objects;

/** Shows the testkit one entity, through a painter that the game does not use. */
record InspectedPortrait(ClientEntity<?> entity, Scene scene, int ticksPerSnapshot)
    implements Portrait {
  @Override
  public long[] paint() {
    return entity.painter(true).paint().lanes;
  }

  @Override
  public long[] unfaded() {
    return entity.painter(true).unfaded();
  }

  @Override
  public int teleports() {
    return entity.painter(true).paint().teleports;
  }

  @Override
  public int snaps() {
    return entity.painter(true).snaps();
  }

  @Override
  public boolean isFading() {
    return entity.painter(true).isFading();
  }

  @Override
  public void sampleAt(double tick, long[] lanes) {
    Pose pose = new Pose(entity.kind.schema());
    scene.samplers.of(entity.kind).sample(scene.samplesOf(track()), tick, pose);
    System.arraycopy(pose.lanes, 0, lanes, 0, lanes.length);
  }

  @Override
  public int sampleCount() {
    return track().samples().size();
  }

  @Override
  public long sampleTick(int index) {
    return track().samples().snapshot(index) * ticksPerSnapshot;
  }

  @Override
  public boolean wasSent(int index) {
    return !track().samples().isImplied(index);
  }

  @Override
  public void readSample(int index, long[] lanes) {
    SampleRing samples = track().samples();
    track().form().layout().widen(samples.rows(), samples.offset(index), lanes);
  }

  @Override
  public long goneTick() {
    return track().goneTick();
  }

  @Override
  public void discard() {
    entity.inspectedPainter = null;
  }

  private Track<?> track() {
    return Objects.requireNonNull(entity.track());
  }
}
