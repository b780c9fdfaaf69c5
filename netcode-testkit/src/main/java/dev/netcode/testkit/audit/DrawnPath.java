package dev.netcode.testkit.audit;

import dev.netcode.bridge.Internals;
import dev.netcode.bridge.PoseInspection;
import dev.netcode.client.EntityView;
import dev.netcode.server.Player;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Judges what a client draws of one entity in consecutive frames. */
final class DrawnPath {
  private final AuditedClient client;
  private final DeliveryEvidence evidence;
  private final PoseMath<?> poses;
  private final EntityView<?> view;
  private final PoseInspection drawing;
  private final int ticksPerSnapshot;
  private final long[] lastDrawn;

  private final long[] blended;
  private final long[] scratch;

  // For each number, the range of its unsmoothed values since smoothing was last idle.
  private final double[] least;
  private final double[] most;

  // Whether smoothing can only be due to a late snapshot, and so must stay within that range.
  private boolean confined;

  // The server's rounded states at a snapshot and the next, which serve several frames.
  private final long[] from;
  private final long[] to;
  private long chordTick = Long.MIN_VALUE;
  private ServerHistory.@Nullable EntityAtTick chordEnd;
  private boolean teleported;

  private boolean seen;
  private boolean wasPredicted;
  private int lastTeleports;
  private int lastSnaps;
  private long newestSampleTick = Long.MIN_VALUE;

  DrawnPath(AuditedClient client, PoseMath<?> poses, EntityView<?> view) {
    this.client = client;
    this.poses = poses;
    this.view = view;
    evidence = client.evidence;
    drawing = client.inspection().poseOf(view);
    ticksPerSnapshot = client.model.ticksPerSnapshot();
    lastDrawn = poses.newPose();

    from = poses.newPose();
    to = poses.newPose();
    blended = poses.newPose();
    scratch = poses.newPose();
    least = new double[poses.quantities.size()];
    most = new double[least.length];
  }

  void discard() {
    drawing.discard();
  }

  /**
   * Looks at a new frame, and says what is wrong with it or returns null.
   *
   * @param maySnap whether the history was reset in this frame, or smoothing is off
   */
  @Nullable String advance(boolean maySnap) {
    long[] drawn = drawing.render();
    String fault = seen ? checkContinuity(drawn, maySnap) : null;
    double tick = client.game().viewTick();
    // For a moment after it stops being predicted, the view time lies before its samples.
    if (view.isPredicted()
        || drawing.isOverlaid()
        || poses.kind.isRiding(drawn)
        || tick < (double) drawing.sampleTick(0)) {
      confined = false;
    } else {
      fault = fault != null ? fault : checkRange(drawn);
      fault = fault != null ? fault : checkAgainstServer(tick);
    }
    fault = fault != null ? fault : checkRelevancy();
    seen = true;
    wasPredicted = view.isPredicted();
    lastTeleports = drawing.teleports();
    lastSnaps = drawing.snaps();
    System.arraycopy(drawn, 0, lastDrawn, 0, drawn.length);

    return fault;
  }

  /** A teleport is never smoothed, and a switch between predicted and interpolated always is. */
  private @Nullable String checkContinuity(long[] drawn, boolean maySnap) {
    if (drawing.teleports() != lastTeleports) {
      // A predicted or overlaid entity may be corrected after its teleport, within the one frame.
      boolean delayed = !wasPredicted && !view.isPredicted() && !drawing.isOverlaid();
      return delayed && poses.firstDifference(drawn, drawing.unfaded()) >= 0
          ? "faded %s across a teleport".formatted(view)
          : null;
    }
    boolean snapped = maySnap || drawing.snaps() != lastSnaps;
    if (wasPredicted == view.isPredicted() || snapped || drawing.isFading()) {
      return null;
    }
    double jump = poses.kind.distance(drawn, lastDrawn);
    return jump > 0 ? "let %s jump by %.3f as it changed timeline".formatted(view, jump) : null;
  }

  /** Even under loss, a number stays in its declared range, and a jump is not extrapolated. */
  private @Nullable String checkRange(long[] drawn) {
    long[] path = drawing.unfaded();
    boolean fading = drawing.isFading();
    confined |= !fading;
    for (int index = 0; index < least.length; index++) {
      PoseMath.Quantity quantity = poses.quantities.get(index);
      int lane = quantity.lane();
      double onPath = poses.value(path, lane);
      double value = poses.value(drawn, lane);
      least[index] = fading ? Math.min(least[index], onPath) : onPath;
      most[index] = fading ? Math.max(most[index], onPath) : onPath;
      String fault = null;
      if (!poses.isWithin(lane, value, quantity.min(), quantity.max())
          && !isAmongSamples(value, lane, false)) {
        fault = "outside its declared range";
      } else if (confined && !poses.isWithin(lane, value, least[index], most[index])) {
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
    for (int index = drawing.sampleCount() - 1; index >= 0; index--) {
      drawing.readSample(index, scratch);
      double sample = poses.value(scratch, lane);
      lowest = Math.min(lowest, sample);
      highest = Math.max(highest, sample);
      if (poses.isWithin(lane, value, lowest, highest)
          || (orSustained && (later - sample) * laterStep > 0)) {
        return true;
      }
      laterStep = later - sample;
      later = sample;
    }
    return false;
  }

  /** The unsmoothed pose lies on the line between the server's states at the adjacent snapshots. */
  private @Nullable String checkAgainstServer(double tick) {
    long before = evidence.snapshotBefore(tick);
    if (drawing.despawnTick() <= before + ticksPerSnapshot || !loadChord(before)) {
      return null;
    }
    long[] truth = from;
    if (!teleported && !Arrays.equals(from, to)) {
      float share = (float) ((tick - (double) before) / ticksPerSnapshot);
      poses.kind.blend(from, to, Math.min(share, Math.nextDown(1f)), blended);
      truth = blended;
    }
    long[] path = drawing.unfaded();
    int lane = poses.firstDifference(path, truth);
    if (lane < 0
        || movedOnArrival(tick)
        || ((evidence.missedSnapshots() || evidence.wasRationed())
            && !evidence.isSteady(drawing, tick))) {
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
    ServerHistory.EntityAtTick start = follows ? chordEnd : entityAt(before);
    ServerHistory.EntityAtTick end = entityAt(before + ticksPerSnapshot);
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
   * rest, so the first move fades in as if a snapshot had left it out.
   */
  private boolean movedOnArrival(double tick) {
    long[] first = poses.newPose();
    drawing.readSample(0, first);
    long longestGap = 0;
    for (int index = 1; index < drawing.sampleCount() && drawing.wasSent(index); index++) {
      long gap = drawing.sampleTick(index) - drawing.sampleTick(index - 1);
      longestGap = Math.max(longestGap, gap);
      if (gap > ticksPerSnapshot && tick < (double) (drawing.sampleTick(index) + longestGap)) {
        return true;
      }
      drawing.readSample(index, scratch);
      if (!Arrays.equals(scratch, first)) {
        return false;
      }
    }
    return false;
  }

  /** The newest sample must be of a moment at which the entity was in range and allowed. */
  private @Nullable String checkRelevancy() {
    long tick = newestSentTick();
    if (tick == newestSampleTick || tick == Long.MIN_VALUE) {
      return null;
    }
    newestSampleTick = tick;
    DeliveryEvidence.SentSnapshot sent = evidence.sent(tick);
    ServerHistory.EntityAtTick onServer = entityAt(tick);
    Player player = evidence.player();
    if (sent == null || onServer == null || player == null) {
      return null;
    }
    if (Internals.ofPlayer(player).hasFilter()
        && !evidence.wasAllowedSince(view.id().value(), tick)) {
      return "holds %s as of tick %d, when it was hidden".formatted(view, tick);
    }

    double limit = DeliveryEvidence.LEAVING_RADII * Internals.ofPlayer(player).radius();
    return poses.kind.hasPosition()
            && !sent.viewpoints().isEmpty()
            && DeliveryEvidence.distance(poses.kind.position(onServer.state()), sent.viewpoints())
                > limit + PoseMath.slack(limit)
        ? "holds %s as of tick %d, when it was out of range".formatted(view, tick)
        : null;
  }

  /** Returns the least long for an entity that is owned or predicted everywhere. */
  private long newestSentTick() {
    if (view.isPredicted()) {
      return client.inspection().sentNearbyAt(view.id().value());
    }
    int newest = drawing.sampleCount() - 1;
    return drawing.wasSent(newest) ? drawing.sampleTick(newest) : Long.MIN_VALUE;
  }

  private ServerHistory.@Nullable EntityAtTick entityAt(long tick) {
    return client.history.entityAt(tick, view.id().value(), poses.kind);
  }
}
