package dev.netcode.smoothing;

import dev.netcode.schema.Schema;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Holds the difference between what was drawn and what is right, and lets it decay. It works on
 * exact lanes.
 */
public final class ErrorSmoother {
  private final Schema<?> schema;
  private final RenderFrame frame;
  private final double[] error;
  private final double[] faded;
  // What was on screen at the last break, if the fade may not go beyond that.
  private long @Nullable [] origin;
  private boolean active;
  private long sinceNanos;
  private int longBreaks;
  private double halfLifeNanos;

  public ErrorSmoother(Schema<?> schema, RenderFrame frame) {
    this.schema = schema;
    this.frame = frame;
    halfLifeNanos = (double) frame.halfLifeNanos;
    error = new double[schema.errorSize()];
    faded = new double[error.length];
  }

  /** Hides a sudden change, unless it moves the entity too far to be worth hiding. */
  public void absorb(long[] shown, long[] corrected) {
    if (schema.geometry().distance(shown, corrected) > frame.snapDistance) {
      longBreaks++;
      snap();
      return;
    }
    fade(error);
    schema.addError(shown, corrected, error);
    sinceNanos = frame.nowNanos;
    active = true;
    origin = null;
  }

  /**
   * Like {@link #absorb}, for a field that may jump back before the error has faded. The error is
   * then cut short by {@link #confine}, where it would otherwise add to the jump.
   */
  public void absorbConfined(long[] shown, long[] corrected) {
    long[] onScreen = shown.clone();
    apply(onScreen);
    absorb(shown, corrected);
    origin = onScreen;
  }

  /** Keeps each field between where it was shown at the break, and where it should be now. */
  public void confine(long[] right) {
    if (!active || origin == null) {
      return;
    }
    double remaining = frame.remainingSince(sinceNanos, halfLifeNanos);
    Arrays.fill(faded, 0);
    schema.addError(origin, right, faded);
    for (int lane = 0; remaining > 0 && lane < error.length; lane++) {
      double room = faded[lane] / remaining;
      error[lane] = Math.max(Math.min(0, room), Math.min(error[lane], Math.max(0, room)));
    }
  }

  /** Sets the half-life, unless that would make it shorter than the client's usual one. */
  public void slowTo(double nanos) {
    fade(error);
    sinceNanos = frame.nowNanos;
    halfLifeNanos = Math.max(nanos, (double) frame.halfLifeNanos);
  }

  public void snap() {
    active = false;
  }

  /** Returns how many breaks were too long to hide. */
  public int longBreaks() {
    return longBreaks;
  }

  public boolean isActive() {
    return active;
  }

  public void apply(long[] lanes) {
    if (active) {
      fade(faded);
      schema.applyError(lanes, faded);
    }
  }

  private void fade(double[] target) {
    double remaining = active ? frame.remainingSince(sinceNanos, halfLifeNanos) : 0;
    active = remaining > 0;
    for (int index = 0; index < error.length; index++) {
      target[index] = error[index] * remaining;
    }
  }
}
