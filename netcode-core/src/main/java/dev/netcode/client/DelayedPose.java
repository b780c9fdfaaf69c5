package dev.netcode.client;

import dev.netcode.interpolation.Pose;
import dev.netcode.interpolation.PoseSampler;
import dev.netcode.replication.ReceivedSamples;
import dev.netcode.schema.Schema;
import dev.netcode.smoothing.ErrorSmoother;
import dev.netcode.smoothing.RenderFrame;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A delayed entity's pose at the view time, from the {@link PoseSampler}. When a late snapshot or a
 * skip of the view clock would make the entity jump, the jump goes to the smoother.
 */
final class DelayedPose {
  // An entity that was not drawn for this many snapshots has no path on screen to continue.
  private static final int CONTINUED_SNAPSHOTS = 16;

  private final PoseSampler sampler;
  private final RenderFrame frame;
  private final Pose pose;
  private final Schema<?> schema;
  private @Nullable ReceivedSamples drawnFrom;
  private int drawnVersion;
  private double drawnAt = Double.NaN;

  DelayedPose(Schema<?> schema, PoseSampler sampler, RenderFrame frame) {
    this.sampler = sampler;
    this.frame = frame;
    pose = new Pose(schema);
    this.schema = schema;
  }

  /** Returns the pose for this frame, and passes any jump to a smoother. */
  Pose advance(ReceivedSamples samples, @Nullable ErrorSmoother smoother) {
    boolean news = samples != drawnFrom || samples.version() != drawnVersion;
    boolean skipped = drawnAt == frame.viewSkippedFrom;
    boolean revisable =
        news
            && pose.certainty != Pose.Certainty.FINAL
            && frame.viewTick - drawnAt < CONTINUED_SNAPSHOTS * samples.intervalTicks();
    if (smoother != null && (skipped || revisable)) {
      Pose revised = new Pose(schema);
      sampler.sample(samples, skipped ? frame.viewTick : drawnAt, revised);
      if (revised.teleports == pose.teleports && !Arrays.equals(revised.lanes, pose.lanes)) {
        smoother.absorbConfined(pose.lanes, revised.lanes);
      }
    }
    if (news || (pose.certainty != Pose.Certainty.RESTING && drawnAt != frame.viewTick)) {
      sampler.sample(samples, frame.viewTick, pose);
    }
    if (smoother != null) {
      smoother.confine(pose.lanes);
    }
    drawnFrom = samples;
    drawnVersion = samples.version();
    drawnAt = frame.viewTick;
    return pose;
  }
}
