package dev.netcode.client;

import dev.netcode.interpolation.Pose;
import dev.netcode.interpolation.PoseSampler;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.replication.ReceivedSamples;
import dev.netcode.schema.Schema;
import dev.netcode.smoothing.ErrorSmoother;
import dev.netcode.smoothing.RenderFrame;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out one entity's pose on screen. That is its predicted or interpolated pose, moved with the
 * platform that it rides, plus the error that is still fading.
 *
 * <p>A break is anything that would make the entity jump: a correction, a change between predicted
 * and delayed, or a jump of the prediction clock. It happens between {@link #hold} and {@link
 * #release}, and the difference then fades. A teleport never fades.
 */
final class EntityPresenter {
  private final ClientEntity<?> entity;
  private final Scene scene;
  private final RenderFrame frame;
  private final Schema<?> schema;
  private final PoseSampler sampler;
  private final ErrorSmoother smoother;
  private final @Nullable PlatformAttachment attachment;
  // The pose on its own timeline, or else `adjusted` if a platform or a fade moves it.
  private Pose pose;
  private final Pose adjusted;
  private final long @Nullable [] unfaded;
  // Each is made when it is first needed.
  private @Nullable DelayedPose delayedPose;
  private @Nullable Pose beforeBreak;
  private @Nullable Pose predictedPose;
  // Fades the changes between predicted by distance and delayed, which are no errors to hurry away.
  private @Nullable ErrorSmoother slowSmoother;
  private boolean breakIsSlow;
  private boolean holding;
  private int shownTeleports;
  private int teleportSnaps;
  private long renderedFrame = -1;
  private long overlayHeldNanos = Long.MIN_VALUE;

  /** An inspected presenter serves the testkit, and shares no state with the game's. */
  EntityPresenter(ClientEntity<?> entity, Scene scene, boolean inspected) {
    this.entity = entity;
    this.scene = scene;
    frame = scene.frame;
    schema = entity.kind.schema();
    sampler = scene.samplers.of(entity.kind);
    smoother = new ErrorSmoother(schema, frame);
    attachment =
        schema.geometry().canRide() ? new PlatformAttachment(entity, scene, inspected) : null;
    adjusted = new Pose(schema);
    pose = adjusted;
    unfaded = inspected ? new long[pose.lanes.length] : null;
  }

  boolean isCarried() {
    return attachment != null && attachment.isCarried();
  }

  /** Returns how many breaks could not fade, being teleports or over the snap distance. */
  int snaps() {
    return teleportSnaps
        + smoother.longBreaks()
        + (slowSmoother == null ? 0 : slowSmoother.longBreaks());
  }

  /** Says whether a break in this frame began from a pose that had an overlay. */
  boolean heldOverlay() {
    return overlayHeldNanos == frame.nowNanos;
  }

  boolean isFading() {
    return smoother.isActive() || (slowSmoother != null && slowSmoother.isActive());
  }

  /** Gives the break that is being held a half-life of its own. */
  void fadeSlowly(double halfLifeNanos) {
    slowSmoother = slowSmoother == null ? new ErrorSmoother(schema, frame) : slowSmoother;
    slowSmoother.slowTo(halfLifeNanos);
    breakIsSlow = true;
  }

  /**
   * Returns the lanes of the last pose before its fade was added. Only an inspected one has them.
   */
  long[] unfaded() {
    return Objects.requireNonNull(unfaded);
  }

  /** Returns the pose of this frame. */
  Pose render() {
    if (!scene.isHolding()) {
      // A rider may ask before the scene has got to releasing its platform.
      release();
    }
    if (renderedFrame != frame.number) {
      compose(smoother);

      if (smoother.isActive()) {
        smoother.apply(adjust().lanes);
      }
      if (slowSmoother != null && slowSmoother.isActive()) {
        slowSmoother.apply(adjust().lanes);
      }
    }
    return pose;
  }

  /** Notes the pose as it is before a break, and says whether it had not done so already. */
  boolean hold() {
    if (holding) {
      return false;
    }
    compose(smoother);
    beforeBreak = beforeBreak == null ? new Pose(schema) : beforeBreak;
    beforeBreak.set(pose);
    holding = true;
    overlayHeldNanos =
        scene.overlays.of(entity.remote()) == null ? overlayHeldNanos : frame.nowNanos;
    renderedFrame = -1;
    return true;
  }

  /** Starts to fade the difference since {@link #hold}, if that was called. */
  void release() {
    if (!holding) {
      return;
    }
    holding = false;
    compose(null);
    Pose before = Objects.requireNonNull(beforeBreak);
    if (scene.fadesBreak() && before.teleports == pose.teleports) {
      (breakIsSlow && slowSmoother != null ? slowSmoother : smoother)
          .absorb(before.lanes, pose.lanes);
    } else {
      snap();
    }
    breakIsSlow = false;
    renderedFrame = -1;
  }

  /**
   * Returns where the entity is at the moment at which predicted, or else delayed, ones are drawn.
   */
  Pose onTimeline(boolean predicted) {
    return predicted ? predicted() : delayed(null);
  }

  /** Returns where the entity was in the snapshot on which the prediction builds. */
  Pose atBasis() {
    Pose basis = new Pose(schema);
    PredictedBody<?> body = entity.body();
    sampler.forecast(
        body != null
            ? body.samplesAt(frame.basisTick)
            : Objects.requireNonNull(entity.remoteSamples()),
        frame.basisTick,
        (double) frame.basisTick,
        basis);
    return basis;
  }

  /** Fills in the pose without any fade. A break that this finds goes to the smoother, if given. */
  private void compose(@Nullable ErrorSmoother breaks) {
    // Set first, so that entities that ride on each other cannot recurse.
    renderedFrame = frame.number;
    boolean predicted = entity.isPredicted();
    pose = predicted ? predicted() : delayed(breaks);
    Overlay<?> overlay = predicted || !frame.predicting ? null : scene.overlays.of(entity.remote());
    if (overlay != null) {
      overlay.draw(adjust(), frame);
    }
    if (attachment != null && frame.predicting && frame.interpolating) {
      attachment.carry(adjust(), breaks);
    }
    if (pose.teleports != shownTeleports) {
      teleportSnaps++;
      shownTeleports = pose.teleports;
      snap();
    }
    if (unfaded != null) {
      System.arraycopy(pose.lanes, 0, unfaded, 0, unfaded.length);
    }
  }

  private void snap() {
    smoother.snap();
    if (slowSmoother != null) {
      slowSmoother.snap();
    }
  }

  private Pose adjust() {
    adjusted.set(pose);
    pose = adjusted;
    return pose;
  }

  private Pose predicted() {
    predictedPose = predictedPose == null ? new Pose(schema) : predictedPose;
    PredictedBody<?> body = entity.body();
    if (body != null) {
      sampler.sample(body.samples(), frame.tickShare, predictedPose);
    } else {
      // This is where a rider's motor takes it to be.
      sampler.forecast(
          Objects.requireNonNull(entity.remoteSamples()),
          frame.basisTick,
          frame.predictedTick(),
          predictedPose);
    }
    return predictedPose;
  }

  private Pose delayed(@Nullable ErrorSmoother breaks) {
    ReceivedSamples samples = entity.delayedSamples();
    if (samples == null) {
      // The server has yet to confirm it.
      return predicted();
    }
    delayedPose = delayedPose == null ? new DelayedPose(schema, sampler, frame) : delayedPose;
    return delayedPose.advance(samples, breaks);
  }
}
