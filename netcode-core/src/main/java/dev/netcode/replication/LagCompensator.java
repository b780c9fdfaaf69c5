package dev.netcode.replication;

import dev.netcode.catalog.EntityKind;
import dev.netcode.game.Entity;
import dev.netcode.history.SampleRing;
import dev.netcode.interpolation.PastFrame;
import dev.netcode.interpolation.Pose;
import dev.netcode.interpolation.PoseSampler;
import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds the entities as one client drew them in a past frame, with the same {@link PoseSampler}.
 * It makes new records and changes nothing in the world.
 */
final class LagCompensator extends PastFrame<LagCompensator.Sent> {

  private static final Comparator<Sent> BY_ID =
      (one, other) -> {
        int byId = Long.compare(one.id(), other.id());
        return byId != 0 ? byId : Boolean.compare(other.isPredicted(), one.isPredicted());
      };

  private final Replicator replicator;
  private final ReplicaTable table;
  private final HeldSamples held;

  private final double predictedTick;
  // The delayed entities that were drawn, which only a rider needs to look up.
  private @Nullable Map<Long, Sent> delayedById;

  /** The predicted tick is NaN if the client did not say where it drew what it predicts. */
  LagCompensator(
      Replicator replicator,
      ReplicaTable table,
      HeldSamples held,
      double viewTick,
      double predictedTick) {
    super(replicator.samplers, viewTick);
    this.replicator = replicator;
    this.table = table;
    this.held = held;

    this.predictedTick = predictedTick;
  }

  <S> List<Entity<S>> entities(EntityKind<S> kind) {
    List<Entity<S>> seen = new ArrayList<>();
    Schema<S> schema = kind.schema();
    Pose pose = new Pose(schema);
    List<Sent> drawn = new ArrayList<>(delayedDrawn(other -> other == kind).values());
    table.forEachSent(
        (replica, sentMask) -> {
          if (replica.entity().kind() == kind
              && replica.history.wireLayout.isPredicted()
              && wasDrawnPredicted(replica)
              && wasPredictedIfNearby(replica, sentMask)) {
            drawn.add(new Sent(replica, sentMask));
          }
        });
    drawn.sort(BY_ID);
    for (Sent sent : drawn) {
      ReplicatedEntity<?> entity = sent.replica().entity();
      // An entity that changed between predicted and delayed has two replicas, and the predicted
      // one sorts first.
      if (!seen.isEmpty() && seen.get(seen.size() - 1).id().equals(entity.id())) {
        continue;
      }
      if (sent.isPredicted()
          && (isControlledByViewer(sent.replica()) || Double.isNaN(predictedTick))) {
        seen.add(new Seen<>(entity.id(), schema.type().cast(entity.state())));
      } else if (draw(sent, pose)) {
        seen.add(new Seen<>(entity.id(), pose.toState(schema)));
      }
    }
    return seen;
  }

  private static boolean isControlledByViewer(ReplicaTable.Replica replica) {
    return replica.entity().controlled && replica.history.wireLayout.isOwned();
  }

  /** Returns the delayed replicas of some kinds that the frame may have shown, by entity id. */
  private Map<Long, Sent> delayedDrawn(Predicate<EntityKind<?>> kinds) {
    Map<Long, Sent> byId = new HashMap<>();
    table.forEachSent(
        (replica, sentMask) -> {
          if (!replica.history.wireLayout.isPredicted() && kinds.test(replica.entity().kind())) {
            Sent sent = new Sent(replica, sentMask);
            byId.merge(sent.id(), sent, this::followed);
          }
        });
    byId.values().removeIf(sent -> !mayNotKnowOfEnd(sent.replica()));
    return byId;
  }

  /**
   * Chooses between two delayed replicas of an entity that left the view and came back. The newer
   * takes over as soon as it appears, even if a short budget has put off the despawn of the older.
   */
  private Sent followed(Sent one, Sent other) {
    if (one.replica().handle < other.replica().handle) {
      return followed(other, one);
    }
    return loadSamples(one, viewTick) ? one : other;
  }

  /** Loads the held samples of a delayed replica, and says whether it had appeared by a moment. */
  private boolean loadSamples(Sent sent, double tick) {
    return held.load(sent.replica(), sent.mask(), tick) && held.floor(tick) >= 0;
  }

  private boolean wasDrawnPredicted(ReplicaTable.Replica replica) {
    ReplicatedEntity<?> entity = replica.entity();
    if (Double.isNaN(predictedTick) || isControlledByViewer(replica)) {
      return replica.goneTick() == Long.MAX_VALUE && !entity.isRemoved();
    }
    long newestTick = (long) Math.floor(predictedTick) + 1;
    return entity.spawnOrigin().birthTick() <= newestTick
        && newestTick < entity.removedTick
        && (newestTick < replica.goneTick() || mayNotKnowOfEnd(replica));
  }

  /**
   * A client predicts an entity by distance from when it hears of that until it hears of the end.
   */
  private boolean wasPredictedIfNearby(ReplicaTable.Replica replica, long sentMask) {
    return !replica.history.wireLayout.isNearby()
        || ((replicator.snapshot - replica.firstSentAt() >= SampleRing.SPAN
                || held.acknowledgedAny(sentMask))
            && !held.acknowledgedAny(replica.despawns(held.presentSnapshot())));
  }

  /** A client draws an entity until its despawn comes, which a short budget can put off. */
  private boolean mayNotKnowOfEnd(ReplicaTable.Replica replica) {
    if (replica.firstDespawnAt() == SnapshotDeliveryLog.NEVER) {
      return true;
    }
    long despawnTick = replica.firstDespawnAt() * replicator.catalog.ticksPerSnapshot();
    boolean putOff = despawnTick - replica.goneTick() >= replicator.catalog.ticksPerSnapshot();
    return viewTick < (double) (putOff ? despawnTick : replica.goneTick());
  }

  @Override
  protected EntityKind<?> kindOf(Sent sent) {
    return sent.kind();
  }

  @Override
  protected double momentOf(Sent sent) {
    return !sent.isPredicted()
        ? viewTick
        : Double.isNaN(predictedTick) ? (double) replicator.tick() : predictedTick;
  }

  @Override
  protected boolean sample(Sent sent, double tick, Pose pose) {
    PoseSampler sampler = samplers.of(sent.kind());
    if (sent.isPredicted()) {
      double earlier = Math.floor(tick);
      sampler.sample(sent.replica().entity().statesFrom((long) earlier), tick - earlier, pose);
      return true;
    }
    if (!loadSamples(sent, tick)) {
      return false;
    }
    if (tick > viewTick) {
      sampler.forecast(held, Long.MAX_VALUE, tick, pose);
    } else {
      sampler.sample(held, tick, pose);
    }
    return true;
  }

  @Override
  protected @Nullable Sent findDrawn(long id) {
    ReplicaTable.Replica nearby = table.findNearby(id);
    ReplicaTable.Replica present = nearby != null ? nearby : table.find(id);
    if (present != null && present.history.wireLayout.isPredicted()) {
      return new Sent(present, 0);
    }
    if (delayedById == null) {
      delayedById = delayedDrawn(kind -> true);
    }
    return delayedById.get(id);
  }

  /** A replica, and the mask of the snapshots that carried it. */
  record Sent(ReplicaTable.Replica replica, long mask) {
    long id() {
      return replica.entity().id().value();
    }

    EntityKind<?> kind() {
      return replica.entity().kind();
    }

    boolean isPredicted() {
      return replica.history.wireLayout.isPredicted();
    }
  }
}
