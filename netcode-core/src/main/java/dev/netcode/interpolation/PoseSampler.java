package dev.netcode.interpolation;

import dev.netcode.interpolation.Pose.Certainty;
import dev.netcode.schema.Schema;
import java.util.Arrays;

/**
 * The one function from the samples that a client holds, and a moment, to a pose. A client draws
 * with it and the server rewinds with it, so the two agree whenever they are given the same
 * samples.
 *
 * <ul>
 *   <li>Between two samples it interpolates.
 *   <li>Past the last it extrapolates each field that moved the same way over the last two steps,
 *       at the lesser of the two speeds. So a field that jumped once stays where it is.
 *   <li>When a sample comes after snapshots that left the entity out, the path that was
 *       extrapolated meanwhile fades into the new one. The fade depends on ticks alone, and not on
 *       when the sample arrived.
 *   <li>Nothing crosses a teleport.
 * </ul>
 *
 * <p>An instance holds only scratch space for one kind. It is not thread-safe.
 */
public final class PoseSampler {
  private static final double BASE_REACH_SECONDS = 0.1;
  // An entity that is sent rarely is extrapolated for this many of its recent gaps between samples.
  private static final int REACH_GAPS = 3;
  private static final double LONGEST_GUESS_SECONDS = 2;
  private static final double HALTED_FADE_SECONDS = 0.25;
  // A fade must end while the client still remembers the samples that its guess came from.
  private static final int LONGEST_FADE_SNAPSHOTS = 60;
  private static final int MAX_FADES = 3;

  private final Schema<?> schema;
  private final int tickRate;
  private final long[] older;
  private final long[] oldest;
  private final Object[] olderBulk;
  private final double[] step;
  private final double[] stepBefore;
  private final Pose[] guesses = new Pose[MAX_FADES];

  public PoseSampler(Schema<?> schema, int tickRate) {
    this.schema = schema;
    this.tickRate = tickRate;
    older = new long[schema.exact().size()];
    oldest = new long[older.length];
    olderBulk = schema.newBulk();
    step = new double[schema.errorSize()];
    stepBefore = new double[step.length];
    Arrays.setAll(guesses, unused -> new Pose(schema));
  }

  /** Fills in the pose at a moment. Before the first sample it is that sample. */
  public void sample(Samples samples, double tick, Pose pose) {
    sample(samples, samples.size() - 1, tick, pose, 0);
  }

  /** Like {@link #sample}, but uses no sample after a tick, as if those had not arrived yet. */
  public void sampleHeld(Samples samples, long heldThroughTick, double tick, Pose pose) {
    sample(samples, samples.floor((double) heldThroughTick), tick, pose, 0);
  }

  /** Fills in where the samples up to {@code basisTick} say that the entity will be at a moment. */
  public void forecast(Samples samples, long basisTick, double tick, Pose pose) {
    int index = Math.max(0, samples.floor((double) basisTick));
    double ahead = Math.min(tick - (double) samples.tick(index), LONGEST_GUESS_SECONDS * tickRate);
    extrapolate(samples, index, Math.max(0, ahead), pose);
  }

  /** Uses no sample after {@code last}. */
  private void sample(Samples samples, int last, double tick, Pose pose, int depth) {
    int index = Math.min(samples.floor(tick), last);
    if (index < 0) {
      extrapolate(samples, 0, 0, pose);
      pose.certainty = Certainty.GUESSED;
      return;
    }
    double knownFrom = index < last ? (double) samples.knownFromTick(index + 1) : Double.MAX_VALUE;
    boolean interpolating = tick >= knownFrom && isContinuous(samples, index + 1);
    if (interpolating) {
      interpolate(samples, index, tick, pose);
    } else {
      double ahead = Math.min(tick, knownFrom) - (double) samples.tick(index);
      extrapolate(samples, index, Math.min(ahead, reachTicks(samples, index)), pose);
      pose.certainty = index < last ? Certainty.GUESSED : pose.certainty;
    }
    // Only a gap between samples starts a fade.
    if (depth < MAX_FADES
        && samples.tick(last) - samples.tick(0) > (long) last * samples.intervalTicks()) {
      fadeFromGuess(samples, interpolating ? index + 1 : index, tick, pose, depth);
    }
  }

  private void interpolate(Samples samples, int index, double tick, Pose pose) {
    long gap = gapBefore(samples, index + 1);
    long[] from = samples.lanes(index, older);
    long[] to = samples.lanes(index + 1, pose.lanes);
    // Rounding must not carry a moment just before a sample on to it, which would switch early.
    float share =
        Math.min((float) ((tick - (double) samples.tick(index)) / (double) gap), Math.nextDown(1f));
    schema.blend(from, to, share, pose.lanes);
    if (olderBulk.length > 0) {
      samples.readBulk(index, olderBulk);
      samples.readBulk(index + 1, pose.bulk);
      for (int field = 0; field < olderBulk.length; field++) {
        pose.bulk[field] =
            schema.bulkFields().get(field).blend(olderBulk[field], pose.bulk[field], share);
      }
    }
    pose.teleports = samples.teleports(index);
    pose.certainty = gap <= samples.intervalTicks() ? Certainty.FINAL : Certainty.GUESSED;
  }

  private void extrapolate(Samples samples, int index, double ticks, Pose pose) {
    samples.read(index, pose.lanes);
    if (pose.bulk.length > 0) {
      samples.readBulk(index, pose.bulk);
    }
    pose.teleports = samples.teleports(index);
    pose.certainty = Certainty.RESTING;
    if (samples.isHalted(index)
        || !isContinuous(samples, index)
        || !isContinuous(samples, index - 1)) {
      return;
    }
    samples.read(index - 1, older);
    if (Arrays.equals(older, pose.lanes)) {
      return;
    }
    samples.read(index - 2, oldest);
    difference(pose.lanes, older, ticks / (double) gapBefore(samples, index), step);
    difference(older, oldest, ticks / (double) gapBefore(samples, index - 1), stepBefore);
    for (int lane = 0; lane < step.length; lane++) {
      double lesser =
          Math.abs(step[lane]) < Math.abs(stepBefore[lane]) ? step[lane] : stepBefore[lane];
      step[lane] = step[lane] * stepBefore[lane] > 0 ? lesser : 0;
    }
    schema.applyError(pose.lanes, step);
    pose.certainty = Certainty.GUESSED;
  }

  /** Finds the newest sample whose fade is under way, and mixes in the path from before it. */
  private void fadeFromGuess(Samples samples, int newest, double tick, Pose pose, int depth) {
    long firstTick = samples.tick(0);
    int interval = samples.intervalTicks();
    for (int index = newest; isContinuous(samples, index); index--) {
      long sampleTick = samples.tick(index);
      // No fade outlasts its gap, and no gap up to here exceeds all the missing time together.
      long longestGap = sampleTick - firstTick - (index - 1L) * interval;
      if (longestGap <= interval
          || tick - (double) sampleTick
              >= Math.min((double) longestGap, LONGEST_GUESS_SECONDS * tickRate)) {
        return;
      }
      long tickBefore = samples.tick(index - 1);
      long knownFrom =
          sampleTick - tickBefore > interval ? samples.knownFromTick(index) : tickBefore;
      double done =
          knownFrom > tickBefore ? (tick - (double) knownFrom) / fadeTicks(samples, index) : 1;
      if (done < 1) {
        Pose guess = guesses[depth];
        sample(samples, index - 1, tick, guess, depth + 1);
        // Easing out keeps an entity that was thought to stand under three times its real speed.
        difference(guess.lanes, pose.lanes, (1 - done) * (1 - done), step);
        schema.applyError(pose.lanes, step);
        pose.certainty = Certainty.GUESSED;
        return;
      }
    }
  }

  private double reachTicks(Samples samples, int index) {
    long gap = usualGap(samples, index);
    return Math.min(
        BASE_REACH_SECONDS * tickRate + (double) (REACH_GAPS * gap),
        LONGEST_GUESS_SECONDS * tickRate);
  }

  private double fadeTicks(Samples samples, int index) {
    double longestSeconds = samples.isHalted(index) ? HALTED_FADE_SECONDS : LONGEST_GUESS_SECONDS;
    long ticks =
        Math.min(usualGap(samples, index), (long) LONGEST_FADE_SNAPSHOTS * samples.intervalTicks());
    return Math.min((double) ticks, longestSeconds * tickRate);
  }

  private void difference(long[] end, long[] start, double scale, double[] out) {
    Arrays.fill(out, 0);
    schema.addError(end, start, out);
    for (int lane = 0; lane < out.length; lane++) {
      out[lane] *= scale;
    }
  }

  /**
   * Returns the longer of the last two gaps while it moved, because a rationed entity is sent at
   * uneven intervals.
   */
  private static long usualGap(Samples samples, int index) {
    long gap = index == 0 ? 0 : gapBefore(samples, index);
    boolean movedBefore = isContinuous(samples, index - 1) && !samples.isHalted(index - 1);
    return movedBefore ? Math.max(gap, gapBefore(samples, index - 1)) : gap;
  }

  private static long gapBefore(Samples samples, int index) {
    return samples.tick(index) - samples.tick(index - 1);
  }

  /** Says whether there is a sample before this one, with no teleport between them. */
  private static boolean isContinuous(Samples samples, int index) {
    return index > 0 && samples.teleports(index) == samples.teleports(index - 1);
  }
}
