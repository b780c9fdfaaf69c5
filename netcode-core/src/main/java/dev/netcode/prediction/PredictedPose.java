package dev.netcode.prediction;

import dev.netcode.schema.Schema;
import dev.netcode.smoothing.Frame;
import dev.netcode.smoothing.Smoother;

/** Draws a predicted entity between its last two ticks, and fades its corrections. */
final class PredictedPose<S> {
  private final Schema<S> schema;
  private final Frame frame;
  private final Smoother smoother;
  private final long[] from;
  private final long[] to;
  private final long[] lanes;
  private final long[] shown;
  private S previous;
  private S newest;
  private int teleports;
  private boolean packed;
  // What was on screen when a correction began.
  private S oldPrevious;
  private S oldNewest;
  private int oldTeleports;
  private int steadyTeleports;

  PredictedPose(Schema<S> schema, Frame frame, S state) {
    this.schema = schema;
    this.frame = frame;
    smoother = new Smoother(schema, frame);
    int width = schema.exact().size();
    from = new long[width];
    to = new long[width];
    lanes = new long[width];
    shown = new long[width];
    previous = state;
    newest = state;
    oldPrevious = state;
    oldNewest = state;
  }

  void advance(S state, int newTeleports) {
    previous = newTeleports == teleports ? newest : state;
    newest = state;
    teleports = newTeleports;
    packed = false;
  }

  /** Starts afresh from a state that does not follow from the last one. */
  void restart() {
    previous = newest;
    packed = false;
  }

  void snap() {
    restart();
    smoother.snap();
  }

  void beginCorrection() {
    oldPrevious = previous;
    oldNewest = newest;
    oldTeleports = teleports;
  }

  /** Returns how far the correction moved the newest state. */
  double correctionDistance() {
    return schema.hasPosition() ? schema.position(oldNewest).distance(schema.position(newest)) : 0;
  }

  /** Keeps this frame as it would have been without the correction, and lets the gap fade. */
  void hideCorrection() {
    if (teleports != oldTeleports) {
      return;
    }
    packed = false;
    blend(oldPrevious, oldNewest, shown);
    packed = false;
    blend(previous, newest, lanes);
    snapOnTeleport();
    smoother.absorb(shown, lanes, correctionDistance());
  }

  S draw(boolean smoothed) {
    snapOnTeleport();
    boolean fading = smoothed && smoother.isActive();
    if (previous == newest && !fading) {
      return newest;
    }
    blend(previous, newest, lanes);
    if (fading) {
      smoother.apply(lanes);
    }
    return schema.exact().unpack(lanes, 0);
  }

  private void snapOnTeleport() {
    if (steadyTeleports != teleports) {
      steadyTeleports = teleports;
      smoother.snap();
    }
  }

  private void blend(S older, S newer, long[] out) {
    if (!packed) {
      schema.exact().pack(older, from, 0);
      schema.exact().pack(newer, to, 0);
      packed = true;
    }
    schema.blend(from, to, frame.tickShare, out);
  }
}
