package dev.netcode.client;

import dev.netcode.bridge.PoseInspection;
import dev.netcode.history.SampleRing;
import dev.netcode.interpolation.Pose;
import dev.netcode.replication.ReceivedEntity;
import java.util.Objects;

/**
 * Shows the testkit one entity, through a second presenter, so that the game's own is not
 * disturbed.
 */
record PresentedPoseInspector(ClientEntity<?> entity, Scene scene, int ticksPerSnapshot)
    implements PoseInspection {
  @Override
  public long[] render() {
    return entity.presenter(true).render().lanes;
  }

  @Override
  public long[] unfaded() {
    return entity.presenter(true).unfaded();
  }

  @Override
  public int teleports() {
    return entity.presenter(true).render().teleports;
  }

  @Override
  public int snaps() {
    return entity.presenter(true).snaps();
  }

  @Override
  public boolean isFading() {
    return entity.presenter(true).isFading();
  }

  @Override
  public boolean isOverlaid() {
    return !entity.isPredicted()
        && (scene.overlays.of(entity.remote()) != null || entity.presenter(true).heldOverlay());
  }

  @Override
  public void sampleAt(double tick, long[] lanes) {
    Pose pose = new Pose(entity.kind.schema());
    scene.samplers.of(entity.kind).sample(scene.samplesOf(remote()), tick, pose);
    System.arraycopy(pose.lanes, 0, lanes, 0, lanes.length);
  }

  @Override
  public int sampleCount() {
    return remote().samples().size();
  }

  @Override
  public long sampleTick(int index) {
    return remote().samples().snapshot(index) * ticksPerSnapshot;
  }

  @Override
  public boolean wasSent(int index) {
    return !remote().samples().isImplied(index);
  }

  @Override
  public void readSample(int index, long[] lanes) {
    SampleRing samples = remote().samples();
    remote().wireLayout().layout().widen(samples.rows(), samples.offset(index), lanes);
  }

  @Override
  public long despawnTick() {
    return remote().goneTick();
  }

  @Override
  public void discard() {
    entity.inspectedPresenter = null;
  }

  private ReceivedEntity<?> remote() {
    return Objects.requireNonNull(entity.remote());
  }
}
