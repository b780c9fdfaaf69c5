package dev.netcode.testkit;

import dev.netcode.bridge.Internals;
import dev.netcode.bridge.PoseInspection;
import dev.netcode.client.EntityView;
import dev.netcode.math.Vec3;
import dev.netcode.server.Player;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Judges what a client draws of one entity in consecutive frames. */
final class DrawnPath {
  private final MatchClient<?> client;
  private final DeliveryEvidence witness;
  private final PoseMath<?> poses;
  private final EntityView<?> view;
  private final PoseInspection portrait;
  private final int ticksPerSnapshot;
  private final long[] lastDrawn;

  private final long[] blended;
  private final long[] scratch;

  // For each quantity, the span of its path since the entity was last drawn without a fade.
  private final double[] least;
  private final double[] most;

  // Whether any fade can only be that of a late snapshot, which stays within that span.
  private boolean confined;

  // The server's rounded states at a snapshot and the next, which serve several frames.
  private final long[] from;
  private final long[] to;
  private long chordTick = Long.MIN_VALUE;
  private ServerHistory.@Nullable Fact chordEnd;
  private boolean teleported;

  private boolean seen;
  private boolean wasPredicted;
  private int lastTeleports;
  private int lastSnaps;
  private long newestSampleTick = Long.MIN_VALUE;

  DrawnPath(MatchClient<?> client, PoseMath<?> poses, EntityView<?> view) {
    this.client = client;
    this.poses = poses;
    this.view = view;
    witness = client.witness;
    portrait = client.inspection().poseOf(view);
    ticksPerSnapshot = client.match.game().ticksPerSnapshot();
    lastDrawn = poses.newPose();

    from = poses.newPose();
    to = poses.newPose();
    blended = poses.newPose();
    scratch = poses.newPose();
    least = new double[poses.quantities.size()];
    most = new double[least.length];
  }

  void discard() {
    portrait.discard();
  }

  /**
   * Looks at a new frame, and says what is wrong with it or returns null.
   *
   * @param maySnap whether the history was reset in this frame, or smoothing is off
   */
  @Nullable String advance(boolean maySnap) {
    long[] drawn = portrait.render();
    String fault = seen ? brokenPath(drawn, maySnap) : null;
    double tick = client.game().viewTick();
    // For a moment after it stops being predicted, the view time lies before its samples.
    if (view.isPredicted()
        || poses.kind.isRiding(drawn)
        || tick < (double) portrait.sampleTick(0)) {
      confined = false;
    } else {
      fault = fault != null ? fault : overshoot(drawn);
      fault = fault != null ? fault : untruth(tick);
      fault = fault != null ? fault : leak();
    }
    seen = true;
    wasPredicted = view.isPredicted();
    lastTeleports = portrait.teleports();
    lastSnaps = portrait.snaps();
    System.arraycopy(drawn, 0, lastDrawn, 0, drawn.length);

    return fault;
  }

  /** A teleport never fades, and a change of timeline always does. */
  private @Nullable String brokenPath(long[] drawn, boolean maySnap) {
    if (portrait.teleports() != lastTeleports) {
      // A predicted entity may be corrected after its teleport, within the one frame.
      boolean delayed = !wasPredicted && !view.isPredicted();
      return delayed && poses.firstDifference(drawn, portrait.unfaded()) >= 0
          ? "faded %s across a teleport".formatted(view)
          : null;
    }
    boolean snapped = maySnap || portrait.snaps() != lastSnaps;
    if (wasPredicted == view.isPredicted() || snapped || portrait.isFading()) {
      return null;
    }
    double jump = poses.kind.distance(drawn, lastDrawn);
    return jump > 0 ? "let %s jump by %.3f as it changed timeline".formatted(view, jump) : null;
  }

  /** No loss excuses leaving the declared range, or going beyond a field that only jumped. */
  private @Nullable String overshoot(long[] drawn) {
    long[] path = portrait.unfaded();
    boolean fading = portrait.isFading();
    confined |= !fading;
    for (int index = 0; index < least.length; index++) {
      PoseMath.Quantity quantity = poses.quantities.get(index);
      int lane = quantity.lane();
      double onPath = poses.value(path, lane);
      double value = poses.value(drawn, lane);
      least[index] = fading ? Math.min(least[index], onPath) : onPath;
      most[index] = fading ? Math.max(most[index], onPath) : onPath;
      String fault = null;
      if (!PoseMath.isWithin(value, quantity.min(), quantity.max())
          && !isAmongSamples(value, lane, false)) {
        fault = "outside its declared range";
      } else if (confined && !PoseMath.isWithin(value, least[index], most[index])) {
        fault = "where its path has not been";
      } else if ((!seen || drawn[lane] != lastDrawn[lane]) && !isAmongSamples(onPath, lane, true)) {
        fault = "beyond a field that only jumped";
      }
      if (fault != null) {
        return "drew %s with %s at %s, %s"
            .formatted(view, poses.name(lane), poses.text(drawn, lane), fault);
      }
    }
    return null;
  }

  /** Says whether a value lies among those received or, if that counts, they rose or fell twice. */
  private boolean isAmongSamples(double value, int lane, boolean orSustained) {
    double lowest = Double.POSITIVE_INFINITY;
    double highest = Double.NEGATIVE_INFINITY;
    double later = Double.NaN;
    double laterStep = Double.NaN;
    for (int index = portrait.sampleCount() - 1; index >= 0; index--) {
      portrait.readSample(index, scratch);
      double sample = poses.value(scratch, lane);
      lowest = Math.min(lowest, sample);
      highest = Math.max(highest, sample);
      if (PoseMath.isWithin(value, lowest, highest)
          || (orSustained && (later - sample) * laterStep > 0)) {
        return true;
      }
      laterStep = later - sample;
      later = sample;
    }
    return false;
  }

  /** The path runs along the chord between the server's states of the snapshots on either side. */
  private @Nullable String untruth(double tick) {
    long before = witness.snapshotBefore(tick);
    if (portrait.despawnTick() <= before + ticksPerSnapshot || !loadChord(before)) {
      return null;
    }
    long[] truth = from;
    if (!teleported && !Arrays.equals(from, to)) {
      float share = (float) ((tick - (double) before) / ticksPerSnapshot);
      poses.kind.blend(from, to, Math.min(share, Math.nextDown(1f)), blended);
      truth = blended;
    }
    long[] path = portrait.unfaded();
    int lane = poses.firstDifference(path, truth);
    if (lane < 0
        || movedOnArrival(tick)
        || ((witness.missedSnapshots() || witness.wasRationed())
            && !witness.isSteady(portrait, tick))) {
      return null;
    }
    return "drew %s %s, and no loss or rationing explains it: %s"
        .formatted(
            view,
            teleported ? "across a teleport" : "off the server's path",
            StateComparison.describe(
                poses.name(lane), poses.text(path, lane), poses.text(truth, lane)));
  }

  /** Says whether the server's states are known at a snapshot and the next. */
  private boolean loadChord(long before) {
    if (before == chordTick) {
      return true;
    }
    boolean follows = before == chordTick + ticksPerSnapshot;
    ServerHistory.Fact start = follows ? chordEnd : factAt(before);
    ServerHistory.Fact end = factAt(before + ticksPerSnapshot);
    if (start == null || end == null) {
      return false;
    }
    if (!follows) {
      poses.kind.roundedPose(start.state(), to);
    }
    System.arraycopy(to, 0, from, 0, to.length);
    if (end.state() != start.state()) {
      poses.kind.roundedPose(end.state(), to);
    }
    teleported = start.teleports() != end.teleports();
    chordTick = before;
    chordEnd = end;
    return true;
  }

  /**
   * Says whether it was lately left out of snapshots while it had not moved since it came into
   * view. Until that arrival is acknowledged, the server cannot tell the client that this was a
   * rest, so the first move fades in as after a missed turn.
   */
  private boolean movedOnArrival(double tick) {
    long[] first = poses.newPose();
    portrait.readSample(0, first);
    long longestGap = 0;
    for (int index = 1; index < portrait.sampleCount() && portrait.wasSent(index); index++) {
      long gap = portrait.sampleTick(index) - portrait.sampleTick(index - 1);
      longestGap = Math.max(longestGap, gap);
      if (gap > ticksPerSnapshot && tick < (double) (portrait.sampleTick(index) + longestGap)) {
        return true;
      }
      portrait.readSample(index, scratch);
      if (!Arrays.equals(scratch, first)) {
        return false;
      }
    }
    return false;
  }

  /** The newest sample must be of a moment at which the entity was in range and allowed. */
  private @Nullable String leak() {
    int newest = portrait.sampleCount() - 1;
    long tick = portrait.sampleTick(newest);
    if (tick == newestSampleTick) {
      return null;
    }
    newestSampleTick = tick;
    DeliveryEvidence.Sent sent = witness.sent(tick);
    ServerHistory.Fact fact = factAt(tick);
    Player player = witness.player();
    if (sent == null || fact == null || player == null || !portrait.wasSent(newest)) {
      return null;
    }
    if (Internals.ofPlayer(player).hasFilter()
        && !witness.wasAllowedSince(view.id().value(), tick)) {
      return "holds %s as of tick %d, when it was hidden".formatted(view, tick);
    }
    Vec3 viewpoint = sent.viewpoint();
    double limit = DeliveryEvidence.LEAVING_RADII * Internals.ofPlayer(player).radius();
    return poses.kind.hasPosition()
            && viewpoint != null
            && poses.kind.position(fact.state()).distance(viewpoint) > limit + PoseMath.slack(limit)
        ? "holds %s as of tick %d, when it was out of range".formatted(view, tick)
        : null;
  }

  private ServerHistory.@Nullable Fact factAt(long tick) {
    return client.match.history.factAt(tick, view.id().value(), poses.kind);
  }
}
