package dev.netcode.replication;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.WireLayout;
import dev.netcode.compression.SteadyRuns;
import dev.netcode.history.IdTable;
import dev.netcode.interpolation.PoseSamplers;
import dev.netcode.schema.MutablePoint;
import dev.netcode.simulation.SimulatedWorld;
import dev.netcode.simulation.SpatialHash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The part of replication that all of a server's clients share. Its work follows what changed, so
 * an entity at rest costs nothing.
 */
public final class Replicator {
  // An entity in view stays until it is this much farther than the radius, so it cannot flicker.
  private static final float HYSTERESIS = 1.1f;

  final Catalog<?> catalog;
  final float radius;
  final float enterRadiusSquared;
  final float leaveRadiusSquared;
  final @Nullable SpatialHash<ReplicatedEntity<?>> spatialHash;
  private final MutablePoint eventPosition = new MutablePoint();
  private final MutablePoint capturedPosition = new MutablePoint();
  final SimulatedWorld<?> world;
  final boolean predictsByDistance;
  final boolean hasInteractions;
  // By kind: the farthest that an entity moved in this snapshot.
  final float[] longestSteps;

  /**
   * The entities outside the spatial hash: those with no position, or all of them if there is no
   * interest radius.
   */
  final IdTable<ReplicatedEntity<?>> everywhere = new IdTable<>();

  /** The entities spawned or teleported since the last snapshot. */
  final List<ReplicatedEntity<?>> arrivals = new ArrayList<>();

  /** Each player's present connection, by player id. */
  final IdTable<ConnectionReplicator> viewers = new IdTable<>();

  final SharedEncoder encoder;
  final SnapshotWriter writer = new SnapshotWriter(this);
  final PoseSamplers samplers;
  final SnapshotPriority priority;
  private final List<WireLayout<?>> wireLayouts;
  private final List<ReplicatedEntity<?>> dirty = new ArrayList<>();
  private final long[] scratch;
  private final long[] exactScratch;
  private final @Nullable SteadyRuns[] steadyRuns;
  // By kind: whether it has turned out that only an entity's owner can predict it.
  private final boolean[] ownerPredictsAlone;
  private final boolean hasRiders;
  // The ids of the riders that moved in this snapshot, and of their platforms.
  private final Set<Long> ridersAndPlatforms = new HashSet<>();
  private final long historyTicks;
  long snapshot;
  long lastSearchStamp;
  private long nextLearningTick;

  /** The radius is infinite if everyone sees everything. */
  public Replicator(
      Catalog<?> catalog,
      SimulatedWorld<?> world,
      float radius,
      Map<Class<?>, Float> priorityByKind,
      long maxRewindNanos) {
    this.world = world;
    predictsByDistance = catalog.predictsByDistance();
    hasInteractions = catalog.hasInteractions();
    longestSteps = new float[catalog.kinds().size()];
    samplers = new PoseSamplers(catalog);
    hasRiders = catalog.hasRiders();
    historyTicks = (long) catalog.toTicks((double) maxRewindNanos) + 2;
    ownerPredictsAlone = new boolean[catalog.kinds().size()];
    this.catalog = catalog;
    this.radius = radius;
    enterRadiusSquared = radius * radius;
    leaveRadiusSquared = enterRadiusSquared * HYSTERESIS * HYSTERESIS;
    spatialHash = Float.isFinite(radius) ? new SpatialHash<>(radius) : null;
    wireLayouts = WireLayout.allOf(catalog);
    encoder = new SharedEncoder(wireLayouts.size());
    scratch = new long[wireLayouts.stream().mapToInt(WireLayout::width).max().orElse(0)];
    exactScratch = new long[scratch.length];
    steadyRuns = new SteadyRuns[wireLayouts.size()];
    priority = new SnapshotPriority(this, catalog, priorityByKind);
  }

  /** Notes a new entity, or a change to one's state, input or teleports. */
  public void changed(ReplicatedEntity<?> entity) {
    if (!entity.dirty) {
      entity.dirty = true;
      dirty.add(entity);
    }
  }

  /** Notes that server code has changed an entity's position, which no client can predict. */
  public void movedByServer(ReplicatedEntity<?> entity, long tick) {
    if (entity.movedByServerTick != tick) {
      entity.movedByServerBefore = entity.movedByServerTick;
      entity.movedByServerTick = tick;
    }
  }

  /** Notes a removal. Until the next snapshot its predictor still gets the entity's last events. */
  public void removed(ReplicatedEntity<?> entity, long tick) {
    entity.removedTick = tick;
    if (entity.additional && entity.predictor != null) {
      entity.predictor.removeCentre(entity);
    }
    changed(entity);
  }

  /** Forgets a player who has left. */
  public void vacate(Viewpoint viewpoint) {
    ConnectionReplicator viewer = viewers.get(viewpoint.number);
    if (viewer != null) {
      viewers.remove(viewpoint.number, viewer);
    }
    viewpoint.vacate();
  }

  /**
   * Says who predicts an entity and so gets its exact state, and whether they also control it.
   *
   * @param additional whether they control it besides their main entity
   */
  public void assign(
      ReplicatedEntity<?> entity,
      @Nullable Viewpoint predictor,
      boolean controlled,
      boolean additional) {
    if (entity.additional && entity.predictor != null) {
      entity.predictor.removeCentre(entity);
    }
    assignPredictor(entity, predictor);
    entity.controlled = controlled;
    entity.additional = additional;
    if (additional && predictor != null) {
      predictor.addCentre(entity);
    }
    changed(entity);
  }

  private static void assignPredictor(ReplicatedEntity<?> entity, @Nullable Viewpoint predictor) {
    if (entity.predictor != predictor) {
      if (entity.predictor != null) {
        entity.predictor.lose(entity);
      }
      if (predictor != null) {
        predictor.gain(entity);
      }
      entity.predictor = predictor;
      // Its rows hold the last owner's owner-only fields.
      entity.ownerHistory = null;
    }
  }

  /** Queues an event for those who can see its entity now. Nothing that follows changes who. */
  public void emitted(ReplicatedEntity<?> entity, long tick, byte[] encoded) {
    WorldEvent event =
        new WorldEvent(entity.id().value(), entity.spawnOrigin().origin(), tick, encoded);
    MutablePoint position = entity.position(eventPosition);
    for (ConnectionReplicator viewer : viewers.list()) {
      viewer.offer(event, entity, position);
    }
  }

  public boolean isPredictedByAll(EntityKind<?> kind) {
    return kind.predictedEverywhere() && !ownerPredictsAlone[kind.index()];
  }

  /** Returns the range within which clients predict a kind, or null if they do not. */
  EntityKind.@Nullable PredictionRange predictionRange(EntityKind<?> kind) {
    return ownerPredictsAlone[kind.index()] ? null : kind.predictionRange();
  }

  /** Has clients draw a kind delayed from now on, except for their own entities. */
  public void stopPredictingByAll(
      EntityKind<?> kind, List<? extends ReplicatedEntity<?>> entities) {
    ownerPredictsAlone[kind.index()] = true;
    if (kind.predictedEverywhere()) {
      entities.forEach(entity -> entity.onlookerHistory = null);
    }
    viewers.list().forEach(ConnectionReplicator::searchAgain);
  }

  /** Keeps the exact states of the entities that a client draws from its own prediction. */
  public void endTick(long tick) {
    for (int index = 0; index < dirty.size(); index++) {
      ReplicatedEntity<?> entity = dirty.get(index);
      // A rewind gives the controlled entity as it is now, so its past matters only as a platform.
      if (isPredictedByAll(entity.kind())
          || entity.kind().predictionRange() != null
          || (entity.predictor != null && (hasRiders || !entity.controlled))) {
        entity.recordTick(tick, tick - historyTicks);
      }
    }
  }

  /**
   * Records what has changed in the snapshot histories and the spatial hash. Call it before any
   * client's snapshot is written.
   */
  public void beginSnapshot(long newSnapshot) {
    snapshot = newSnapshot;
    ridersAndPlatforms.clear();
    Arrays.fill(longestSteps, 0);
    for (int index = 0; index < dirty.size(); index++) {
      capture(dirty.get(index));
    }
    dirty.clear();
  }

  public void endSnapshot(int viewerCount) {
    arrivals.clear();

    if (tick() >= nextLearningTick) {
      nextLearningTick = tick() + catalog.tickRate() / 2;
      encoder.improve(viewerCount);
    }
  }

  /**
   * Says whether an entity rides or is ridden. Extrapolating either would draw the rider off the
   * platform, so both are sent often.
   */
  boolean isRiderOrPlatform(ReplicatedEntity<?> entity) {
    return hasRiders && ridersAndPlatforms.contains(entity.id().value());
  }

  int wireLayoutCount() {
    return wireLayouts.size();
  }

  long tick() {
    return snapshot * catalog.ticksPerSnapshot();
  }

  SnapshotHistory history(ReplicatedEntity<?> entity, Viewpoint viewpoint) {
    boolean owned = entity.predictor == viewpoint;
    SnapshotHistory history = owned ? entity.ownerHistory : entity.onlookerHistory;
    if (history == null) {
      WireLayout.Audience others =
          isPredictedByAll(entity.kind())
              ? WireLayout.Audience.PREDICTING
              : WireLayout.Audience.DELAYED;
      history =
          newHistory(
              wireLayouts.get(
                  WireLayout.index(entity.kind(), owned ? WireLayout.Audience.OWNER : others)),
              entity);
      if (owned) {
        entity.ownerHistory = history;
      } else {
        entity.onlookerHistory = history;
      }
    }
    return history;
  }

  /** Returns the history that goes to clients that predict an entity by distance. */
  SnapshotHistory nearbyHistory(ReplicatedEntity<?> entity) {
    if (entity.nearbyHistory == null) {
      entity.nearbyHistory = newHistory(nearbyLayout(entity.kind()), entity);
    }
    return entity.nearbyHistory;
  }

  private SnapshotHistory newHistory(WireLayout<?> wireLayout, ReplicatedEntity<?> entity) {
    SteadyRuns runs = steadyRuns[wireLayout.index()];
    if (runs == null) {
      runs = new SteadyRuns(LayoutCoder.formatOf(wireLayout));
      steadyRuns[wireLayout.index()] = runs;
    }
    return new SnapshotHistory(wireLayout, entity, runs, snapshot);
  }

  WireLayout<?> nearbyLayout(EntityKind<?> kind) {
    return wireLayouts.get(WireLayout.index(kind, WireLayout.Audience.PREDICTING));
  }

  private void capture(ReplicatedEntity<?> entity) {
    entity.dirty = false;
    MutablePoint position = entity.position(capturedPosition);
    if (predictsByDistance && entity.filedTeleports == entity.teleports()) {
      entity.step = position.minus(entity.x, entity.y, entity.z);
      entity.steppedAt = snapshot;
      int kind = entity.kind().index();
      longestSteps[kind] = Math.max(longestSteps[kind], entity.step.length());
    }
    entity.x = position.x();
    entity.y = position.y();
    entity.z = position.z();
    if (hasRiders && !entity.platform().isNone()) {
      ridersAndPlatforms.add(entity.id().value());
      ridersAndPlatforms.add(entity.platform().value());
    }
    if (entity.isRemoved()) {
      // The game may keep a removed entity for ever, so it must keep nothing large alive.
      assignPredictor(entity, null);
      entity.onlookerHistory = null;
      entity.nearbyHistory = null;
      everywhere.remove(entity.id().value(), entity);
      if (spatialHash != null && entity.node != null) {
        spatialHash.remove(entity.node);
      }
      return;
    }
    if (spatialHash != null && entity.positioned) {
      entity.node = entity.node == null ? new SpatialHash.Node<>(entity) : entity.node;
      spatialHash.put(entity.node, entity.x, entity.y, entity.z);
    } else if (entity.filedTeleports < 0) {
      everywhere.put(entity.id().value(), entity);
    }
    if (entity.filedTeleports != entity.teleports()) {
      entity.teleportedAt = entity.filedTeleports < 0 ? SnapshotDeliveryLog.NEVER : snapshot;
      entity.filedTeleports = entity.teleports();
      arrivals.add(entity);
    }
    if (entity.onlookerHistory != null) {
      entity.onlookerHistory.record(snapshot, scratch, exactScratch);
    }
    if (entity.nearbyHistory != null) {
      entity.nearbyHistory.record(snapshot, scratch, exactScratch);
    }
    // A main controlled entity's state has a section of its own, so here it appears to be at rest.
    if (entity.ownerHistory != null && (!entity.controlled || entity.additional)) {
      entity.ownerHistory.record(snapshot, scratch, exactScratch);
    }
  }
}
