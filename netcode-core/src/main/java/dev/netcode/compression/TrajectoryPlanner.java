package dev.netcode.compression;

import dev.netcode.schema.Lane;
import dev.netcode.schema.RoundedField;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses one entity's {@link Trajectory} in each snapshot, for all clients together. A field gets
 * a course when it moves steadily, and keeps it for as long as that gives exactly its rounded
 * lanes. So a trajectory changes only how a row is coded, and never what a client receives.
 */
public final class TrajectoryPlanner {
  static final int MAX_COURSE_SNAPSHOTS = 1 << 16;

  private final SteadyRuns runs;
  private final List<RoundedField> fields;
  private final FieldMotion[] motions;
  private final @Nullable Course[] courses;
  private @Nullable Trajectory trajectory;
  private long lastSnapshot = Long.MIN_VALUE;

  public TrajectoryPlanner(SteadyRuns runs) {
    this.runs = runs;
    fields = runs.format.fields();
    motions =
        fields.stream()
            .map(field -> new FieldMotion(field, runs.format.lanes().get(field.lane())))
            .toArray(FieldMotion[]::new);
    courses = new Course[motions.length];
  }

  /**
   * Returns the trajectory of a snapshot: the same instance for as long as it holds.
   *
   * @param exact the state's exact lanes, which this uses as scratch space afterwards
   * @param row the rounded lanes
   * @param moved whether the row differs from the last. If not, it gets no trajectory, because a
   *     client takes a row of an entity at rest to have none.
   */
  public @Nullable Trajectory plan(long snapshot, long[] exact, long[] row, boolean moved) {
    boolean afterBreak = snapshot != lastSnapshot + 1;
    lastSnapshot = snapshot;
    boolean fast = false;
    for (int index = 0; index < motions.length; index++) {
      FieldMotion motion = motions[index];
      boolean wasSteady = motion.isSteady();
      motion.follow(exact, row, afterBreak);
      if (motion.isSteady()) {
        runs.continued(index);
      } else if (wasSteady) {
        runs.ended(index);
      }
      fast |= moved && (courses[index] != null || isWorthACourse(index)) && motion.isFast();
    }
    boolean changed = false;
    for (int index = 0; index < motions.length && (fast || trajectory != null); index++) {
      Course course =
          fast && !afterBreak ? fitting(index, courses[index], snapshot, row, exact) : null;
      if (course == null && fast && isWorthACourse(index)) {
        course = fitting(index, motions[index].course(snapshot), snapshot, row, exact);
      }
      changed |= course != courses[index];
      courses[index] = course;
    }
    trajectory =
        changed ? Trajectory.of(fields, Arrays.copyOf(courses, courses.length)) : trajectory;
    return trajectory;
  }

  private boolean isWorthACourse(int index) {
    return motions[index].isSteady()
        && (motions[index].age() >= SteadyRuns.PAYING_SNAPSHOTS || runs.areLong(index));
  }

  /** Returns a course if it gives its field's lanes in a row, or else null. */
  private @Nullable Course fitting(
      int index, @Nullable Course course, long snapshot, long[] row, long[] fine) {
    if (course == null || snapshot - course.anchor > MAX_COURSE_SNAPSHOTS) {
      return null;
    }
    course.forecast(snapshot, fine);
    for (long left = Trajectory.lanesOf(fields.get(index)); left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      Lane width = runs.format.lanes().get(lane);
      if (row[lane] != width.wrap(Trajectory.nearest(fine[lane]))
          && !(Trajectory.canFlip(fine[lane])
              && row[lane] == width.wrap(Trajectory.flipped(fine[lane])))) {
        return null;
      }
    }
    return course;
  }
}
