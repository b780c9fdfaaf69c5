package dev.netcode.smoothing;

/**
 * The time and the drawing settings of a client's current frame. All of that client's entities
 * share one instance.
 */
public final class RenderFrame {
  /** Changes whenever what was drawn is out of date. */
  public long number;

  public long nowNanos;

  /** How far predicted entities are from their previous tick to their newest, from 0 to 1. */
  public float tickShare;

  /** The moment at which the other entities are drawn, in ticks. */
  public double viewTick;

  /** The tick whose states the predicted entities hold. In a replay it goes back and returns. */
  public long simulatedTick;

  /** The tick of the snapshot on which the prediction builds. */
  public long basisTick;

  /** The moment from which the view clock skipped ahead in this frame, or NaN if it ran on. */
  public double viewSkippedFrom = Double.NaN;

  public boolean predicting = true;
  public boolean smoothing = true;
  public boolean interpolating = true;

  public final long halfLifeNanos;
  public final double snapDistance;

  public RenderFrame(long halfLifeNanos, double snapDistance) {
    this.halfLifeNanos = halfLifeNanos;
    this.snapDistance = snapDistance;
  }

  /** Returns the moment at which predicted entities are drawn, in ticks. */
  public double predictedTick() {
    return (double) (simulatedTick - 1) + tickShare;
  }

  /** Returns the share of an error that is still shown, or zero once it is too small to see. */
  public double remainingSince(long thenNanos, double errorHalfLifeNanos) {
    double halfLives = (double) (nowNanos - thenNanos) / errorHalfLifeNanos;
    return smoothing && halfLives < 16 ? StrictMath.pow(0.5, halfLives) : 0;
  }
}
