package dev.netcode.smoothing;

import dev.netcode.schema.Schema;

/** The difference between what was drawn and what is right, fading. It works on exact lanes. */
public final class Smoother {
  private final Schema<?> schema;
  private final Frame frame;
  private final double[] error;
  private final double[] faded;
  private boolean active;
  private long sinceNanos;

  public Smoother(Schema<?> schema, Frame frame) {
    this.schema = schema;
    this.frame = frame;
    error = new double[schema.errorSize()];
    faded = new double[error.length];
  }

  /** Hides a sudden change, unless it moves the entity too far to be worth hiding. */
  public void absorb(long[] shown, long[] corrected, double distance) {
    if (distance > frame.snapDistance) {
      snap();
      return;
    }
    fade(error);
    schema.addError(shown, corrected, error);
    sinceNanos = frame.nowNanos;
    active = true;
  }

  public void snap() {
    active = false;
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
    double remaining = active ? frame.remainingSince(sinceNanos) : 0;
    active = remaining > 0;
    for (int index = 0; index < error.length; index++) {
      target[index] = error[index] * remaining;
    }
  }
}
