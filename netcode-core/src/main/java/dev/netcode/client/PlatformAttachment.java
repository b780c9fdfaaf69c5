package dev.netcode.client;

import dev.netcode.interpolation.PlatformMotion;
import dev.netcode.interpolation.Pose;
import dev.netcode.interpolation.PoseSamplers;
import dev.netcode.math.Vec3;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.replication.ReceivedSamples;
import dev.netcode.schema.Schema;
import dev.netcode.smoothing.ErrorSmoother;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a rider on its platform when one is drawn ahead of the server and the other behind it. The
 * rider's place on the platform is taken on the rider's timeline, and drawn on the platform's pose.
 */
final class PlatformAttachment {
  private final ClientEntity<?> entity;
  private final Schema<?> schema;
  private final Scene scene;
  private final boolean inspected;
  private final PoseSamplers samplers;
  private final double[] offsetLanes;
  private final long[] before;
  private @Nullable ClientEntity<?> carryingPlatform;
  private int reading;
  private Vec3 offset = Vec3.ZERO;
  private boolean drawn;

  private double observedAt = Double.NEGATIVE_INFINITY;

  PlatformAttachment(ClientEntity<?> entity, Scene scene, boolean inspected) {
    this.inspected = inspected;
    samplers = scene.samplers(inspected);
    this.entity = entity;
    schema = entity.kind.schema();
    this.scene = scene;
    offsetLanes = new double[schema.errorSize()];
    before = new long[schema.exact().size()];
  }

  boolean isCarried() {
    return carryingPlatform != null;
  }

  /** Moves a pose with its platform. The jump from stepping on or off goes to the smoother. */
  void carry(Pose rider, @Nullable ErrorSmoother smoother) {
    boolean predicted = entity.isPredicted();
    ClientEntity<?> platform = scene.find(schema.geometry().platform(rider.lanes));
    Vec3 newOffset = Vec3.ZERO;
    int newReading = 0;
    Pose onScreen =
        platform == null || !platform.kind.schema().hasPosition()
            ? null
            : platform.presenter(inspected).render();
    if (platform != null
        && onScreen != null
        && (platform.isPredicted() != predicted
            || isMovedByServer()
            || platform.presenter(inspected).isCarried())) {
      Pose underRider =
          isMovedByServer()
              ? platform.presenter(inspected).atBasis()
              : platform.presenter(inspected).onTimeline(predicted);
      PlatformMotion motion = samplers.motionOf(platform.kind);
      observe(platform, motion);
      newOffset =
          motion.displacement(schema.geometry(), rider.lanes, underRider.lanes, onScreen.lanes);
      newReading = motion.reading();
    } else {
      platform = null;
    }
    boolean broken = drawn && (platform != carryingPlatform || newReading != reading);
    System.arraycopy(rider.lanes, 0, before, 0, before.length);
    move(rider.lanes, newOffset);
    if (broken && smoother != null) {
      move(before, offset);
      smoother.absorb(before, rider.lanes);
    }
    carryingPlatform = platform;
    reading = newReading;
    offset = newOffset;
    drawn = true;
  }

  private boolean isMovedByServer() {
    PredictedBody<?> body = entity.body();
    return body != null && body.isMovedByServer(scene.frame.basisTick);
  }

  /**
   * Learns how the platform turns from the newest that the server has said of both. Waiting for the
   * view time to get there would leave a new rider off its place for that much longer.
   */
  private void observe(ClientEntity<?> platform, PlatformMotion motion) {
    double tick =
        Math.max(scene.frame.viewTick, Math.min(knownUntil(entity), knownUntil(platform)));
    if (tick - observedAt >= motion.observationTicks()
        && motion.observe(schema, platform.id().value(), past(entity), past(platform), tick)) {
      observedAt = tick;
    }
  }

  private static double knownUntil(ClientEntity<?> of) {
    ReceivedSamples samples = of.delayedSamples();
    return samples == null ? Double.NEGATIVE_INFINITY : (double) samples.tick(samples.size() - 1);
  }

  private PlatformMotion.Path past(ClientEntity<?> of) {
    return (tick, pose) -> {
      ReceivedSamples samples = of.delayedSamples();
      boolean known = samples != null && samples.floor(tick) >= 0;
      if (samples != null && known) {
        samplers.of(of.kind).sample(samples, tick, pose);
      }
      return known;
    };
  }

  private void move(long[] lanes, Vec3 by) {
    schema.geometry().setOffset(offsetLanes, by);
    schema.applyError(lanes, offsetLanes);
  }
}
