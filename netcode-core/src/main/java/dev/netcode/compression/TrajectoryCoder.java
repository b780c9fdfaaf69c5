package dev.netcode.compression;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.schema.Lane;
import dev.netcode.schema.RoundedField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Codes a row together with its {@link Trajectory}, and leaves the other lanes to a {@link
 * RowCoder}. A row that moves as forecast takes one bit, however old its baseline is. A row without
 * a trajectory costs no more than the row coder's own bits. Not thread-safe.
 */
public final class TrajectoryCoder {
  private final List<RoundedField> fields;
  private final Lane[] lanes;
  private final RowCoder others;
  private final long[] fine;

  public TrajectoryCoder(TrajectoryFormat format) {
    fields = format.fields();
    lanes = format.lanes().toArray(new Lane[0]);
    others = new RowCoder(format.lanes());
    fine = new long[Math.min(lanes.length, Long.SIZE)];
  }

  /** Returns the lanes that a row with a trajectory leaves out of the row coder, as a mask. */
  public static long lanesOf(@Nullable Trajectory trajectory) {
    return trajectory == null ? 0 : trajectory.lanes;
  }

  /**
   * Appends a row's encoding. The other arguments are those of {@link RowCoder#encode}.
   *
   * @param before the trajectory of the newest baseline, or null if it has none or there is no
   *     baseline
   * @param now the row's own, from a {@link TrajectoryPlanner}
   */
  public void encode(
      Codebook book,
      long[] rows,
      int value,
      int[] baselines,
      int ages,
      long snapshot,
      @Nullable Trajectory before,
      @Nullable Trajectory now,
      BitWriter out) {
    if (before == null && now == null) {
      others.encode(book, rows, value, baselines, ages, 0, out);
      return;
    }
    long covered = lanesOf(now);
    long flips = now == null ? 0 : flipsOf(now, snapshot, rows, value);
    boolean rests = others.rests(rows, baselines, ages, covered);
    boolean usual = before == now && (!rests || others.isUnchanged(rows, value));
    if (before == null) {
      others.writeEscape(rows, baselines, ages, out);
    } else if (usual) {
      out.write(flips == 0 ? 0 : 0b10, flips == 0 ? 1 : 2);
    } else {
      out.write(before == now ? 0b110 : 0b111, 3);
    }
    if (before != now) {
      writeCourses(
          before, now, new Course.Reference(rows, baselines, ages, snapshot), snapshot, out);
    }
    if (!usual) {
      out.writeFlag(flips != 0);
    }
    for (long left = flips == 0 ? 0 : candidates(covered), seen = 0; left != 0; left &= left - 1) {
      long bit = Long.lowestOneBit(left);
      // The last candidate must flip if no other did.
      if (left != bit || seen != 0) {
        out.writeFlag((flips & bit) != 0);
      }
      seen |= flips & bit;
    }
    if (!usual || !rests) {
      others.encode(book, rows, value, baselines, ages, covered, out);
    }
  }

  /**
   * Reads one encoding into the start of {@code target}, and returns the row's trajectory.
   *
   * @throws MalformedException if the bits are no encoding
   */
  public @Nullable Trajectory decode(
      Codebook book,
      long[] rows,
      int[] baselines,
      int ages,
      long snapshot,
      @Nullable Trajectory before,
      BitReader in,
      long[] target,
      double @Nullable [] bitsByLane) {
    int startBits = in.remainingBits();
    if (before == null && others.decode(book, rows, baselines, ages, 0, in, target, bitsByLane)) {
      return null;
    }
    boolean hasFlips = before == null || in.readFlag();
    boolean usual = before != null && !(hasFlips && in.readFlag());
    Trajectory now = before;
    if (!usual) {
      if (before == null || in.readFlag()) {
        now =
            readCourses(
                before, new Course.Reference(rows, baselines, ages, snapshot), snapshot, in);
      }
      hasFlips = in.readFlag();
    }
    long covered = lanesOf(now);
    if (now != null) {
      now.forecast(snapshot, fine);
    }
    long flips = hasFlips ? readFlips(candidates(covered), in) : 0;
    if (bitsByLane != null) {
      shareCost(startBits - in.remainingBits(), covered | lanesOf(before), bitsByLane);
    }
    if (usual && others.rests(rows, baselines, ages, covered)) {
      others.copyNewest(rows, target);
    } else if (!others.decode(book, rows, baselines, ages, covered, in, target, bitsByLane)) {
      throw new MalformedException("a row has two trajectories");
    }
    for (long left = covered; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      target[lane] =
          lanes[lane].wrap(
              (flips >>> lane & 1) == 0
                  ? Trajectory.nearest(fine[lane])
                  : Trajectory.flipped(fine[lane]));
    }
    return now;
  }

  private long flipsOf(Trajectory trajectory, long snapshot, long[] rows, int value) {
    trajectory.forecast(snapshot, fine);
    long flips = 0;
    for (long left = trajectory.lanes; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      flips |=
          rows[value + lane] == lanes[lane].wrap(Trajectory.nearest(fine[lane])) ? 0 : 1L << lane;
    }
    assert (flips & ~candidates(trajectory.lanes)) == 0;
    return flips;
  }

  private long candidates(long covered) {
    long candidates = 0;
    for (long left = covered; left != 0; left &= left - 1) {
      candidates |=
          Trajectory.canFlip(fine[Long.numberOfTrailingZeros(left)]) ? Long.lowestOneBit(left) : 0;
    }
    return candidates;
  }

  private static long readFlips(long candidates, BitReader in) {
    long flips = 0;
    for (long left = candidates; left != 0; left &= left - 1) {
      long bit = Long.lowestOneBit(left);
      flips |= (left == bit && flips == 0) || in.readFlag() ? bit : 0;
    }
    return flips;
  }

  private void writeCourses(
      @Nullable Trajectory before,
      @Nullable Trajectory now,
      Course.Reference reference,
      long snapshot,
      BitWriter out) {
    for (int index = 0; index < fields.size(); index++) {
      Course old = before == null ? null : before.courses[index];
      Course course = now == null ? null : now.courses[index];
      out.writeFlag(course != old);
      if (course != old && old != null) {
        out.writeFlag(course != null);
      }
      if (course != old && course != null) {
        out.writeUnsigned(snapshot - course.anchor);
        course.write(reference, out);
      }
    }
  }

  private @Nullable Trajectory readCourses(
      @Nullable Trajectory before, Course.Reference reference, long snapshot, BitReader in) {
    @Nullable Course[] courses =
        before == null ? new Course[fields.size()] : before.courses.clone();
    for (int index = 0; index < courses.length; index++) {
      if (in.readFlag()) {
        courses[index] =
            courses[index] == null || in.readFlag()
                ? readCourse(fields.get(index), reference, snapshot, in)
                : null;
      }
    }
    return Trajectory.of(fields, courses);
  }

  private Course readCourse(
      RoundedField field, Course.Reference reference, long snapshot, BitReader in) {
    long anchor = snapshot - in.readUnsigned(TrajectoryPlanner.MAX_COURSE_SNAPSHOTS);
    return field.radius() > 0
        ? SpinCourse.read(field.lane(), field.radius(), anchor, reference, in)
        : LineCourse.read(field.lane(), lanes[field.lane()].bits(), anchor, reference, in);
  }

  private static void shareCost(int bits, long covered, double[] bitsByLane) {
    for (long left = covered; left != 0; left &= left - 1) {
      bitsByLane[Long.numberOfTrailingZeros(left)] += (double) bits / Long.bitCount(covered);
    }
  }
}
