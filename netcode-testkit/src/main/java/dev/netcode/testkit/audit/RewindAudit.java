package dev.netcode.testkit.audit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.Internals;
import dev.netcode.bridge.PlayerInspection;
import dev.netcode.bridge.PoseInspection;
import dev.netcode.bridge.PredictionProbe;
import dev.netcode.bridge.RecordType;
import dev.netcode.bridge.RecordType.Precision;
import dev.netcode.client.EntityView;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.report.TickReport;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.transport.ConnectionState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A rewind that the game asks for at a press agrees with the picture that the client showed just
 * before that press. So does what a motor is told that the player saw: on the server, in prediction
 * and in each replay. The audit asks for none itself, because a rewind changes the player's
 * figures.
 */
final class RewindAudit implements ClientAudit, PredictionProbe {
  private static final int VIEWS_PER_KIND = 16;
  // How many frames with a press can wait for ticks of their own.
  private static final int MAX_WAITING = 4;
  private static final int ROUND_TRIP_STRIDE = 8;
  // A pose can depend on the samples from before a gap of this length.
  private static final int LONGEST_GAP_SECONDS = 4;
  // An input gives the view tick of its picture in these steps.
  private static final double VIEW_STEP_TICKS = 1.0 / 32;
  // The server does not believe that what is predicted was drawn much longer before the press.
  private static final double LONGEST_FRAME_SECONDS = 0.25;
  private static final Screenshot UNKNOWN = new Screenshot(Double.NaN, Double.NaN, List.of());

  private final RecordType<?> schema;
  private final int[] pressLanes;
  private final int tickRate;
  private final int ticksPerSnapshot;
  private final AuditedClient client;
  private final ViewRoundRobin rotation;
  private final ArrayDeque<Screenshot> waiting = new ArrayDeque<>();
  private final NavigableMap<Long, Screenshot> byInputTick = new TreeMap<>();
  // What motors have been told since the last tick ended.
  private final List<Seen> told = new ArrayList<>();
  private Screenshot onScreen = UNKNOWN;
  private long newestTick = Long.MIN_VALUE;
  // The last tick at which the client took the server's states in place of the stored ones.
  private long adoptedTick = Long.MIN_VALUE;
  private long clamped;
  private long clampedTick = Long.MIN_VALUE;
  long slowUntilTick = Long.MIN_VALUE;

  RewindAudit(AuditedClient client) {
    this.client = client;
    schema = client.model.input();
    pressLanes = schema.pressLanes();
    tickRate = client.model.tickRate();
    ticksPerSnapshot = client.model.ticksPerSnapshot();
    rotation = new ViewRoundRobin(client);
    client.evidence.onRewound(this::rewound);
  }

  @Override
  public void scripted(Object input) {
    if (hasPress(input)) {
      pressed();
    }
  }

  private boolean hasPress(Object input) {
    // The client's update is the one to refuse a bad input.
    if (!schema.isValid(input)) {
      return false;
    }
    long[] row = schema.pack(Precision.ROUNDED, input);
    for (int lane : pressLanes) {
      if (row[lane] != 0) {
        return true;
      }
    }
    return false;
  }

  private record Seen(long tick, Class<?> kind, List<? extends Entity<?>> entities) {}

  private record Screenshot(double viewTick, double predictedTick, List<DrawnEntity> targets) {}

  @Override
  public void frameStarting(Object input, boolean playingScript) {
    if (pressLanes.length == 0 || client.game().state() == ConnectionState.CLOSED) {
      return;
    }
    boolean press = hasPress(input);
    boolean playing = client.inspection().isPlaying();
    if (!playing) {
      waiting.clear();
    }
    onScreen = playing && (press || playingScript) ? capture() : UNKNOWN;
    if (press) {
      pressed();
    }
  }

  private void pressed() {
    boolean merges = waiting.size() == MAX_WAITING;
    if (merges) {
      waiting.removeLast();
    }
    waiting.add(merges ? UNKNOWN : onScreen);
  }

  /**
   * Notes a snapshot that the client holds and that the server is about to forget unacknowledged.
   */
  @Override
  public void serverTicked(Player player) {
    long tick = client.world().tick();
    long oldest = tick - (Long.SIZE - 2L) * ticksPerSnapshot;
    boolean unacknowledged =
        tick % ticksPerSnapshot == 0
            && client.inspection().holdsWhole(oldest)
            && !Internals.ofPlayer(player).isAcknowledged(oldest);
    // While entities are left out, each gap's fade builds on the one before, and so the error
    // lasts.
    if (unacknowledged || (tick < slowUntilTick && Internals.ofPlayer(player).isRationed())) {
      slowUntilTick = Math.max(slowUntilTick, tick + (long) LONGEST_GAP_SECONDS * tickRate);
    }
  }

  @Override
  public void ticked(TickReport report) {
    long tick = report.inputTick();
    long rememberedTicks = (long) Long.SIZE * ticksPerSnapshot;
    if (tick % ROUND_TRIP_STRIDE == 0
        && client.game().stats().roundTripMillis() * tickRate / 1000 > (double) rememberedTicks) {
      slowUntilTick =
          client.world().tick() + rememberedTicks + (long) LONGEST_GAP_SECONDS * tickRate;
    }
    Screenshot picture = waiting.poll();
    adoptedTick = report.misses() > 0 ? tick : adoptedTick;
    if (tick <= newestTick) {
      // The clock has jumped back, and has given its presses other ticks.
      byInputTick.clear();
      told.clear();
      return;
    }
    newestTick = tick;
    if (picture != null) {
      byInputTick.put(tick, picture);
      byInputTick.headMap(client.world().tick() - tickRate).clear();
    }
    told.forEach(this::judgeOnClient);
    told.clear();
  }

  @Override
  public void saw(long tick, Class<?> kind, List<? extends Entity<?>> seen) {
    told.add(new Seen(tick, kind, seen));
  }

  private void judgeOnClient(Seen seen) {
    Screenshot picture = byInputTick.get(seen.tick());
    Player player = client.evidence.player();
    if (picture == null || player == null || hasForgotten(picture)) {
      return;
    }
    for (DrawnEntity target : picture.targets()) {
      if (target.poses().kind.type() == seen.kind()
          && keptItsOwner(picture, target, player)
          && isStillPredictedAlike(picture, target)) {
        long[] pose = target.poseIn(seen.entities());
        String fault =
            pose == null
                ? absence()
                : target.predictions().isEmpty()
                    ? target.delayedDifference(pose)
                    : target.predictedDifference(pose);
        if (fault != null) {
          client.fail(
              "What a motor of %s saw of %s %d at tick %d, as simulated at tick %d, differs from what was drawn: %s"
                  .formatted(
                      client,
                      seen.kind().getSimpleName(),
                      target.id(),
                      seen.tick(),
                      newestTick,
                      fault));
        }
      }
    }
  }

  /**
   * A client keeps the samples of as many snapshots as a long has bits. Where some were missing, a
   * pose also depends on those of about a second before it.
   */
  private boolean hasForgotten(Screenshot picture) {
    boolean gaps = client.evidence.missedSnapshots() || client.evidence.wasRationed();
    double neededTicks = (double) newestTick - picture.viewTick() + (gaps ? tickRate : 0);
    return !(neededTicks < (Long.SIZE - 2.0) * ticksPerSnapshot);
  }

  /** Says whether no correction has changed the states between which a target was drawn. */
  private boolean isStillPredictedAlike(Screenshot picture, DrawnEntity target) {
    long tick = (long) Math.floor(picture.predictedTick());
    for (Object prediction : target.predictions()) {
      if (!prediction.equals(client.inspection().predictedAt(target.id(), tick++))) {
        return false;
      }
    }
    return true;
  }

  private Screenshot capture() {
    ClientInspection.Moment frame = client.inspection().frame();
    double viewTick = frame.claimedViewTick();
    List<DrawnEntity> targets = new ArrayList<>();
    rotation.visit(
        VIEWS_PER_KIND,
        (poses, view) -> {
          DrawnEntity target =
              view.isPredicted() ? predicted(poses, view, frame) : delayed(poses, view, viewTick);
          if (target != null && !poses.kind.isRiding(target.pose())) {
            targets.add(target);
          }
        });
    return new Screenshot(viewTick, frame.predictedTick(), targets);
  }

  private @Nullable DrawnEntity delayed(PoseMath<?> poses, EntityView<?> view, double viewTick) {
    PoseInspection drawing = client.inspection().poseOf(view);
    long next = client.evidence.snapshotBefore(viewTick) + ticksPerSnapshot;
    // Acknowledgements do not tell the server when a snapshot that was missed arrived, or a part of
    // one.
    if (viewTick < (double) drawing.sampleTick(0)
        || (client.evidence.missedSnapshots()
            && !(client.evidence.isSteady(drawing, viewTick)
                && client.inspection().holdsWhole(next)))) {
      return null;
    }
    long[] pose = poses.newPose();
    drawing.sampleAt(viewTick, pose);
    return new DrawnEntity(
        poses, view.id().value(), pose, view.authoritative(), List.of(), Long.MIN_VALUE);
  }

  private @Nullable DrawnEntity predicted(
      PoseMath<?> poses, EntityView<?> view, ClientInspection.Moment frame) {
    ClientInspection inspection = client.inspection();
    Object earlier = inspection.predictedAt(view.id().value(), frame.simulatedTick() - 1);
    Object later = inspection.predictedAt(view.id().value(), frame.simulatedTick());
    if (view.isControlled()
        || earlier == null
        || later == null
        || adoptedTick >= frame.simulatedTick() - 1
        || frame.tickShare() > 1 - DrawnEntity.PREDICTED_STEP_TICKS) {
      return null;
    }
    PoseInspection drawing = inspection.poseOf(view);
    drawing.render();
    return new DrawnEntity(
        poses,
        view.id().value(),
        drawing.unfaded().clone(),
        earlier,
        List.of(earlier, later),
        inspection.nearbySince(view.id().value()));
  }

  private void rewound(DeliveryEvidence.Rewound rewound) {
    Player player = client.evidence.player();
    if (player == null) {
      return;
    }
    long tick = client.world().tick();
    long nowClamped = player.stats().clampedRewinds();
    clampedTick = nowClamped > clamped ? tick : clampedTick;
    clamped = nowClamped;
    Screenshot picture = pictureOf(rewound);
    if (picture == null || clampedTick == tick || !hasPress(player.input(schema.type()))) {
      return;
    }
    // A clamp that is within the claim's own rounding is not counted.
    double shift = rewound.viewTick() - picture.viewTick();
    if ((shift > 0 && shift <= VIEW_STEP_TICKS) || picture.viewTick() > (double) tick) {
      return;
    }
    if (!knowsWhatWasHeld(player, picture)) {
      return;
    }
    for (DrawnEntity target : picture.targets()) {
      String fault =
          target.poses().kind.type() == rewound.kind()
              ? judge(picture, target, rewound, player)
              : null;
      if (fault != null) {
        client.fail(
            "A rewind differs from what %s drew of %s %d at view tick %.2f: %s"
                .formatted(
                    client,
                    rewound.kind().getSimpleName(),
                    target.id(),
                    picture.viewTick(),
                    fault));
      }
    }
  }

  /**
   * The server cannot rebuild a picture from snapshots whose acknowledgements were lost in an
   * outage, or took longer than it remembers a snapshot.
   */
  private boolean knowsWhatWasHeld(Player player, Screenshot picture) {
    if (client.world().tick() < slowUntilTick) {
      return false;
    }

    long before = client.evidence.snapshotBefore(picture.viewTick());
    long oldest = Math.min(before, client.world().tick() - (Long.SIZE - 2L) * ticksPerSnapshot);
    for (long tick = before; tick >= Math.max(0, oldest); tick -= ticksPerSnapshot) {
      if (client.inspection().holdsWhole(tick)
          && !Internals.ofPlayer(player).isAcknowledged(tick)) {
        return false;
      }
    }
    return true;
  }

  /** Finds the picture of a rewind. Consecutive presses share a tick, and differ by view tick. */
  private @Nullable Screenshot pictureOf(DeliveryEvidence.Rewound rewound) {
    List<Screenshot> inRow = new ArrayList<>();
    for (long tick = rewound.inputTick();
        inRow.size() <= MAX_WAITING && byInputTick.containsKey(tick);
        tick++) {
      inRow.add(byInputTick.get(tick));
    }
    if (inRow.stream().anyMatch(picture -> Double.isNaN(picture.viewTick()))) {
      return null;
    }
    if (inRow.size() > 1) {
      inRow.removeIf(picture -> picture.viewTick() != rewound.viewTick());
    }
    return inRow.size() == 1 ? inRow.get(0) : null;
  }

  private @Nullable String judge(
      Screenshot picture, DrawnEntity target, DeliveryEvidence.Rewound rewound, Player player) {
    if (!keptItsOwner(picture, target, player)
        || !keptItsDistance(picture, target, rewound, player)) {
      return null;
    }
    long[] seen = target.poseIn(rewound.seen());
    if (!target.predictions().isEmpty()) {
      boolean inTime =
          (double) rewound.inputTick() - picture.predictedTick()
              <= LONGEST_FRAME_SECONDS * tickRate;
      return seen != null && inTime ? judgePredicted(picture, target, seen) : null;
    }
    if (seen == null) {
      return absence();
    }
    return target.delayedDifference(seen);
  }

  /**
   * When the byte budget is short, an entity may be drawn because its despawn has yet to be sent.
   */
  private @Nullable String absence() {
    return client.evidence.wasRationed() ? null : "the rewind lacks it";
  }

  private @Nullable String judgePredicted(Screenshot picture, DrawnEntity target, long[] seen) {
    PoseMath<?> poses = target.poses();
    long earlierTick = (long) Math.floor(picture.predictedTick());
    for (int side = 0; side < 2; side++) {
      ServerHistory.EntityAtTick onServer = entityAt(earlierTick + side, target);
      if (onServer == null
          || !poses
              .kind
              .position(onServer.state())
              .equals(poses.kind.position(target.predictions().get(side)))) {
        return null;
      }
    }
    return target.predictedDifference(seen);
  }

  /**
   * Says whether an entity has stayed in or out of the set that is predicted by distance, since
   * before the picture. The server learns that a client has followed such a change only from its
   * acknowledgements.
   */
  private boolean keptItsDistance(
      Screenshot picture, DrawnEntity target, DeliveryEvidence.Rewound rewound, Player player) {
    PlayerInspection replication = Internals.ofPlayer(player);
    return target.nearby() == replication.isNearby(target.id())
        && (!target.nearby()
            || replication.wasAcknowledgedBefore(target.nearbySince(), rewound.inputTick()))
        && (double) replication.nearbyChangedAt(target.id())
            < picture.viewTick() - ticksPerSnapshot;
  }

  /**
   * Says whether no change of owner has moved an entity to the other timeline since the picture.
   */
  private boolean keptItsOwner(Screenshot picture, DrawnEntity target, Player player) {
    EntityType<?> kind = target.poses().kind;
    boolean predicted = !target.predictions().isEmpty() && !target.nearby();

    ServerEntity<?> entity = client.world().find(new EntityId(target.id()), kind.type());
    boolean byAll = Internals.ofPlayer(player).isPredictedByAll(kind.type());
    if (entity != null && player.allControlled(kind.type()).contains(entity)) {
      return false;
    }
    long first = (long) picture.viewTick() - ticksPerSnapshot;
    for (long tick = first; tick <= client.world().tick(); tick++) {
      ServerHistory.EntityAtTick onServer = entityAt(tick, target);
      if (onServer != null && predicted != (byAll || onServer.playerId() == player.id())) {
        return false;
      }
    }
    return client.history.has(first);
  }

  private ServerHistory.@Nullable EntityAtTick entityAt(long tick, DrawnEntity target) {
    return client.history.entityAt(tick, target.id(), target.poses().kind);
  }
}
