package dev.netcode.interpolation;

import dev.netcode.schema.Schema;
import java.util.Arrays;

/** An entity's state at a moment, as exact lanes. Reused. */
public final class Pose {
  public final long[] lanes;

  /** The bulk fields, which have no lanes. */
  public final Object[] bulk;

  /** The count of teleports. Nothing may blend or fade between poses that differ in it. */
  public int teleports;

  public Certainty certainty = Certainty.GUESSED;

  public Pose(Schema<?> schema) {
    lanes = new long[schema.exact().size()];
    bulk = schema.newBulk();
  }

  public void set(Pose other) {
    System.arraycopy(other.lanes, 0, lanes, 0, lanes.length);
    System.arraycopy(other.bulk, 0, bulk, 0, bulk.length);
    teleports = other.teleports;
    certainty = other.certainty;
  }

  /** Says whether another pose has the same lanes, and the very same objects in its bulk fields. */
  public boolean isSameState(Pose other) {
    for (int field = 0; field < bulk.length; field++) {
      if (bulk[field] != other.bulk[field]) {
        return false;
      }
    }
    return Arrays.equals(lanes, other.lanes);
  }

  /**
   * Makes the record. It throws {@link dev.netcode.bits.MalformedException} if a constructor does.
   */
  public <S> S toState(Schema<S> schema) {
    return schema.exact().unpack(lanes, 0, bulk);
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
