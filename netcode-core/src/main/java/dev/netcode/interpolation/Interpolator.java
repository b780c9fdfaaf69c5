package dev.netcode.interpolation;

import dev.netcode.catalog.Form;
import dev.netcode.history.SampleRing;
import dev.netcode.schema.Schema;
import dev.netcode.smoothing.Frame;
import dev.netcode.smoothing.Smoother;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Draws one entity from its buffer of snapshots at the view time. Past the newest it extrapolates
 * briefly, and when a late snapshot changes the path it blends over to the new one.
 */
public final class Interpolator<S> {
  private final Form<S> form;
  private final Schema<S> schema;
  private final SampleRing samples;
  private final Frame frame;
  private final int ticksPerSnapshot;
  private final double maxExtrapolationSnapshots;
  private final Smoother smoother;
  private final long[] from;
  private final long[] to;
  private final long[] path;
  private final long[] scratch;
  private long fromSnapshot = Long.MIN_VALUE;
  private long toSnapshot = Long.MIN_VALUE;
  private int fromTeleports;
  private int toTeleports;
  private int shownTeleports;
  private boolean still;
  private @Nullable S stillState;
  private int seenVersion;
  private double drawnAt = Double.NaN;

  public Interpolator(
      Form<S> form,
      SampleRing samples,
      Frame frame,
      int ticksPerSnapshot,
      double maxExtrapolationTicks) {
    this.form = form;
    this.samples = samples;
    this.frame = frame;
    this.ticksPerSnapshot = ticksPerSnapshot;
    schema = form.kind().schema();
    maxExtrapolationSnapshots = maxExtrapolationTicks / ticksPerSnapshot;
    smoother = new Smoother(schema, frame);
    int width = schema.exact().size();
    from = new long[width];
    to = new long[width];
    path = new long[width];
    scratch = new long[width];
  }

  /** Returns the state for this frame. There must be a sample. */
  public S draw() {
    double at = frame.viewTick / ticksPerSnapshot;
    boolean news = seenVersion != samples.version();
    if (news) {
      seenVersion = samples.version();
      blendOverToNewPath(at);
    }
    if (news
        || (at >= toSnapshot && toSnapshot != samples.snapshot(samples.size() - 1))
        || fromSnapshot == toSnapshot) {
      select(at);
    }
    drawnAt = at;
    int teleports = evaluate(at, path);
    if (teleports != shownTeleports) {
      shownTeleports = teleports;
      smoother.snap();
    }
    if (smoother.isActive()) {
      System.arraycopy(path, 0, scratch, 0, path.length);
      smoother.apply(scratch);
      return schema.exact().unpack(scratch, 0);
    }
    if (!still) {
      return schema.exact().unpack(path, 0);
    }
    if (stillState == null) {
      stillState = schema.exact().unpack(path, 0);
    }
    return stillState;
  }

  private void blendOverToNewPath(double at) {
    // An entity that was not drawn lately has no path on screen to continue.
    if (at - drawnAt < SampleRing.SPAN / 4.0
        && select(drawnAt)
        && evaluate(drawnAt, scratch) == shownTeleports
        && !Arrays.equals(path, scratch)) {
      smoother.absorb(path, scratch, distance(path, scratch));
    }
  }

  /** Chooses the two samples around a moment, and says whether they are new. */
  private boolean select(double at) {
    int before = samples.floor((long) Math.floor(at));
    int newer = Math.min(before + 1, samples.size() - 1);
    int older = Math.max(0, newer - 1);
    if (samples.snapshot(older) == fromSnapshot && samples.snapshot(newer) == toSnapshot) {
      return false;
    }
    if (samples.snapshot(older) == toSnapshot) {
      System.arraycopy(to, 0, from, 0, to.length);
    } else {
      form.layout().widen(samples.rows(), samples.offset(older), from);
    }
    fromSnapshot = samples.snapshot(older);
    toSnapshot = samples.snapshot(newer);
    form.layout().widen(samples.rows(), samples.offset(newer), to);
    fromTeleports = form.teleports(samples.rows(), samples.offset(older));
    toTeleports = form.teleports(samples.rows(), samples.offset(newer));
    still = Arrays.equals(from, to);
    stillState = null;
    return true;
  }

  /** Fills in the state at a moment, and returns its count of teleports. */
  private int evaluate(double at, long[] out) {
    if (still || fromTeleports != toTeleports) {
      boolean arrived = at >= toSnapshot;
      System.arraycopy(arrived ? to : from, 0, out, 0, out.length);
      return arrived ? toTeleports : fromTeleports;
    }
    double elapsed = Math.min(at, toSnapshot + maxExtrapolationSnapshots) - fromSnapshot;
    schema.blend(from, to, (float) Math.max(0, elapsed / (toSnapshot - fromSnapshot)), out);
    return toTeleports;
  }

  private double distance(long[] one, long[] other) {
    if (!schema.hasPosition()) {
      return 0;
    }
    return schema
        .position(schema.exact().unpack(one, 0))
        .distance(schema.position(schema.exact().unpack(other, 0)));
  }
}
