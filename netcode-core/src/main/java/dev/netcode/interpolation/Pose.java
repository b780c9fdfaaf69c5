package dev.netcode.interpolation;

import dev.netcode.schema.Schema;

/** An entity's state at a moment, as exact lanes. Reused. */
public final class Pose {
  public final long[] lanes;

  /** The count of teleports. Nothing may blend or fade between poses that differ in it. */
  public int teleports;

  public Certainty certainty = Certainty.GUESSED;

  public Pose(Schema<?> schema) {
    lanes = new long[schema.exact().size()];
  }

  public void set(Pose other) {
    System.arraycopy(other.lanes, 0, lanes, 0, lanes.length);
    teleports = other.teleports;
    certainty = other.certainty;
  }

  /** What could still change a pose. */
  public enum Certainty {
    /** It lies between two consecutive samples, so no further sample changes it. */
    FINAL,
    /** It stays the same at every later moment, until another sample comes. */
    RESTING,
    /** Time and further samples may both change it. */
    GUESSED
  }
}
