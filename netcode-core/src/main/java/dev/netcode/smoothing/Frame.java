package dev.netcode.smoothing;

/** The moment that a client is drawing, and how. One instance, shared by all that it draws. */
public final class Frame {
  /** Changes whenever what was drawn is out of date. */
  public long number;

  public long nowNanos;

  /** How far predicted entities are from their previous tick to their newest, from 0 to 1. */
  public float tickShare;

  /** The moment at which the other entities are drawn, in ticks. */
  public double viewTick;

  public boolean predicting = true;
  public boolean smoothing = true;
  public boolean interpolating = true;

  public final long halfLifeNanos;
  public final double snapDistance;

  public Frame(long halfLifeNanos, double snapDistance) {
    this.halfLifeNanos = halfLifeNanos;
    this.snapDistance = snapDistance;
  }

  /** Returns the share of an error that is still shown, or zero once it is too small to see. */
  public double remainingSince(long thenNanos) {
    double halfLives = (nowNanos - thenNanos) / (double) halfLifeNanos;
    return smoothing && halfLives < 16 ? StrictMath.pow(0.5, halfLives) : 0;
  }
}
