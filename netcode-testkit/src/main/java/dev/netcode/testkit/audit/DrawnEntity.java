package dev.netcode.testkit.audit;

import dev.netcode.bridge.WorldPoint;
import dev.netcode.game.Entity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entity as a frame drew it, without smoothing.
 *
 * @param state any recent state of it, for the fields that a pose lacks
 * @param predictions its states on either side of the moment drawn, or none if it is interpolated
 * @param nearbySince the first snapshot with which it was predicted by distance, or the least long
 */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
record DrawnEntity(
    PoseMath<?> poses,
    long id,
    long[] pose,
    Object state,
    List<Object> predictions,
    long nearbySince) {
  /** An input gives the moment at which predicted entities were drawn in these steps. */
  static final double PREDICTED_STEP_TICKS = 1.0 / 16;

  boolean nearby() {
    return nearbySince != Long.MIN_VALUE;
  }

  /** Returns its pose in the answer to a rewind, or null if that lacks it. */
  long @Nullable [] poseIn(List<? extends Entity<?>> seen) {
    for (Entity<?> entity : seen) {
      if (entity.id().value() == id) {
        return poses.exact(entity.state());
      }
    }
    return null;
  }

  /** Says how a pose differs from the interpolated one that was drawn, or returns null. */
  @Nullable String delayedDifference(long[] seen) {
    long[] drawn = poses.firstDifference(pose, seen) < 0 ? null : poses.constructed(pose, state);
    int lane = drawn == null ? -1 : poses.firstDifference(drawn, seen);
    return drawn == null || lane < 0
        ? null
        : StateComparison.describe(
            poses.name(lane), poses.text(drawn, lane), poses.text(seen, lane));
  }

  /** Says how far a pose is from the predicted one, or returns null if rounding explains it. */
  @Nullable String predictedDifference(long[] seen) {
    WorldPoint earlier = poses.kind.position(predictions.get(0));
    double step = earlier.distance(poses.kind.position(predictions.get(1)));
    long[] drawn = poses.constructed(pose, state);
    double miss = drawn == null ? 0 : poses.kind.distance(drawn, seen);
    return miss > step * PREDICTED_STEP_TICKS + poses.positionSlack(earlier.length())
        ? "it was predicted rightly, and the rewind is %.3f away".formatted(miss)
        : null;
  }
}
