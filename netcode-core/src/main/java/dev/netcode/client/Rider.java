package dev.netcode.client;

import dev.netcode.math.Vec3;
import dev.netcode.smoothing.Frame;
import org.jspecify.annotations.Nullable;

/** Keeps a rider on its platform when one is drawn ahead of the server and the other behind it. */
final class Rider {
  private final Frame frame;
  private @Nullable ClientEntity<?> platform;
  private @Nullable ClientEntity<?> anchoredTo;
  private Vec3 anchor = Vec3.ZERO;
  private Vec3 lastOffset = Vec3.ZERO;
  private boolean drawn;
  // Stepping on or off changes the offset at once. This is the part of that step still hidden.
  private Vec3 step = Vec3.ZERO;
  private long stepNanos;

  Rider(Frame frame) {
    this.frame = frame;
  }

  /** Notes the position of the platform that a predicted rider's motor has just read. */
  void anchor(@Nullable ClientEntity<?> read) {
    anchoredTo = read;
    anchor = read == null ? Vec3.ZERO : read.simulatedPosition();
  }

  /** Says whether the rider's corrections are only its platform's news, and need no smoothing. */
  boolean isOnDelayedPlatform() {
    return anchoredTo != null && !anchoredTo.isPredicted();
  }

  /** Returns what to add to the rider's position in this frame. */
  Vec3 offset(@Nullable ClientEntity<?> under, boolean riderIsPredicted) {
    Vec3 offset = Vec3.ZERO;
    if (under != null && under.isPredicted() != riderIsPredicted) {
      Vec3 onRidersTime =
          !riderIsPredicted
              ? under.delayedPosition()
              : under == anchoredTo ? anchor : under.simulatedPosition();
      offset = under.drawnPosition().minus(onRidersTime);
    }
    if (under != platform && drawn) {
      step = lastOffset.minus(offset);
      stepNanos = frame.nowNanos;
    }
    platform = under;
    drawn = true;
    float remaining = (float) frame.remainingSince(stepNanos);
    lastOffset = remaining > 0 && remaining <= 1 ? offset.plus(step.times(remaining)) : offset;
    return lastOffset;
  }
}
