package dev.netcode.compression;

import dev.netcode.schema.RoundedField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Course courses} of those fields of an entity that move steadily. Their lanes need no
 * model, because a course forecasts them to a small fraction of a step. Only a lane whose forecast
 * lies near the middle between two values can round the other way, which is called a flip.
 * Immutable.
 */
public final class Trajectory {
  private static final long HALF = 1 << (Course.FINE_BITS - 1);
  private static final long FRACTION = (1 << Course.FINE_BITS) - 1;

  // How far from the middle a forecast may be for its lane to flip.
  private static final long MARGIN = HALF / 4;

  /** By field. */
  final @Nullable Course[] courses;

  /** A bit for each lane that a course covers. */
  final long lanes;

  private Trajectory(@Nullable Course[] courses, long lanes) {
    this.courses = courses;
    this.lanes = lanes;
  }

  /** Keeps the array, or returns null if it holds no course. */
  static @Nullable Trajectory of(List<RoundedField> fields, @Nullable Course[] courses) {
    long lanes = 0;
    for (int index = 0; index < courses.length; index++) {
      lanes |= courses[index] == null ? 0 : lanesOf(fields.get(index));
    }
    return lanes == 0 ? null : new Trajectory(courses, lanes);
  }

  static long lanesOf(RoundedField field) {
    return (field.radius() > 0 ? 7L : 1L) << field.lane();
  }

  void forecast(long snapshot, long[] fine) {
    for (Course course : courses) {
      if (course != null) {
        course.forecast(snapshot, fine);
      }
    }
  }

  static long nearest(long fine) {
    return (fine + HALF) >> Course.FINE_BITS;
  }

  static boolean canFlip(long fine) {
    return Math.abs((fine & FRACTION) - HALF) < MARGIN;
  }

  /** Returns the value on the other side of the middle. */
  static long flipped(long fine) {
    return nearest(fine) + ((fine & FRACTION) < HALF ? 1 : -1);
  }
}
