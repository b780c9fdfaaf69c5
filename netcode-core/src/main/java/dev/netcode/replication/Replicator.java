package dev.netcode.replication;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Form;
import dev.netcode.catalog.Kind;
import dev.netcode.history.IdTable;
import dev.netcode.interpolation.Samplers;
import dev.netcode.math.Vec3;
import java.util.ArrayList;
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
  final @Nullable Grid grid;

  /** The entities that are not in the grid: those with no position, or all if there is no grid. */
  final IdTable<Replica<?>> everywhere = new IdTable<>();

  /** The entities spawned or teleported since the last snapshot. */
  final List<Replica<?>> arrivals = new ArrayList<>();

  /** Each player's present connection, by the number of their seat. */
  final IdTable<Viewer> viewers = new IdTable<>();

  final SharedEncoder encoder;
  final SnapshotWriter writer = new SnapshotWriter(this);
  final Samplers samplers;
  final float[] priorities;
  private final List<Form<?>> forms;
  private final List<Replica<?>> dirty = new ArrayList<>();
  private final long[] scratch;
  // By kind: whether clients predict the entities that are not their own.
  private final boolean[] predictedByAll;
  private final boolean hasRiders;
  // The ids of the riders that moved in this snapshot, and of their platforms.
  private final Set<Long> ridersAndPlatforms = new HashSet<>();
  private final long historyTicks;
  long snapshot;
  long lastStamp;
  private long nextLessonTick;

  /** The radius is infinite if everyone sees everything. */
  public Replicator(
      Catalog<?> catalog, float radius, Map<Class<?>, Float> priorityByKind, long maxRewindNanos) {
    samplers = new Samplers(catalog);
    hasRiders = catalog.hasRiders();
    historyTicks = (long) catalog.toTicks((double) maxRewindNanos) + 2;
    predictedByAll = new boolean[catalog.kinds().size()];
    this.catalog = catalog;
    this.radius = radius;
    enterRadiusSquared = radius * radius;
    leaveRadiusSquared = enterRadiusSquared * HYSTERESIS * HYSTERESIS;
    grid = Float.isFinite(radius) ? new Grid(radius) : null;
    forms = Form.allOf(catalog);
    encoder = new SharedEncoder(forms.size());
    scratch = new long[forms.stream().mapToInt(Form::width).max().orElse(0)];
    priorities = new float[catalog.kinds().size()];
    for (Kind<?> kind : catalog.kinds()) {
      priorities[kind.index()] = priorityByKind.getOrDefault(kind.schema().type(), 1f);
      predictedByAll[kind.index()] = kind.predictedEverywhere();
    }
  }

  /** Notes a new entity, or a change to one's state, input or teleports. */
  public void changed(Replica<?> entity) {
    if (!entity.dirty) {
      entity.dirty = true;
      dirty.add(entity);
    }
  }

  /** Notes a removal. Until the next snapshot its predictor still gets the entity's last events. */
  public void removed(Replica<?> entity, long tick) {
    entity.removedTick = tick;
    changed(entity);
  }

  /** Forgets a player who has left. */
  public void vacate(Seat seat) {
    Viewer viewer = viewers.get(seat.number);
    if (viewer != null) {
      viewers.remove(seat.number, viewer);
    }
    seat.vacate();
  }

  /** Says who predicts an entity and so gets its exact state, and whether they also control it. */
  public void assign(Replica<?> entity, @Nullable Seat predictor, boolean controlled) {
    assignPredictor(entity, predictor);
    entity.controlled = controlled;
    changed(entity);
  }

  private static void assignPredictor(Replica<?> entity, @Nullable Seat predictor) {
    if (entity.predictor != predictor) {
      if (entity.predictor != null) {
        entity.predictor.lose(entity);
      }
      if (predictor != null) {
        predictor.gain(entity);
      }
      entity.predictor = predictor;
      // Its rows hold the last owner's secrets.
      entity.ownerFeed = null;
    }
  }

  /** Queues an event for those who can see its entity now. Nothing that follows changes who. */
  public void emitted(Replica<?> entity, long tick, byte[] encoded) {
    WorldEvent event = new WorldEvent(entity, tick, encoded);
    Vec3 position = entity.position();
    for (Viewer viewer : viewers.list()) {
      viewer.offer(event, entity, position);
    }
  }

  public boolean isPredictedByAll(Kind<?> kind) {
    return predictedByAll[kind.index()];
  }

  /** Has clients draw a kind delayed from now on, except for their own entities. */
  public void stopPredictingByAll(Kind<?> kind, List<? extends Replica<?>> entities) {
    predictedByAll[kind.index()] = false;
    entities.forEach(entity -> entity.onlookerFeed = null);
    viewers.list().forEach(Viewer::searchAgain);
  }

  /** Keeps the exact states of the entities that a client draws from its own prediction. */
  public void endTick(long tick) {
    for (int index = 0; index < dirty.size(); index++) {
      Replica<?> entity = dirty.get(index);
      // A rewind gives the controlled entity as it is now, so its past matters only as a platform.
      if (isPredictedByAll(entity.kind())
          || (entity.predictor != null && (hasRiders || !entity.controlled))) {
        entity.recordTick(tick, tick - historyTicks);
      }
    }
  }

  /** Brings the rows and the grid up to date. The viewers' snapshots follow. */
  public void beginSnapshot(long newSnapshot) {
    snapshot = newSnapshot;
    ridersAndPlatforms.clear();
    for (int index = 0; index < dirty.size(); index++) {
      capture(dirty.get(index));
    }
    dirty.clear();
  }

  public void endSnapshot(int viewerCount) {
    arrivals.clear();

    if (tick() >= nextLessonTick) {
      nextLessonTick = tick() + catalog.tickRate() / 2;
      encoder.improve(viewerCount);
    }
  }

  /** A guess at either one takes the rider off the platform, so both should be sent often. */
  boolean isRiderOrPlatform(Replica<?> entity) {
    return hasRiders && ridersAndPlatforms.contains(entity.id().value());
  }

  int formCount() {
    return forms.size();
  }

  long tick() {
    return snapshot * catalog.ticksPerSnapshot();
  }

  Feed feed(Replica<?> entity, Seat seat) {
    boolean owned = entity.predictor == seat;
    Feed feed = owned ? entity.ownerFeed : entity.onlookerFeed;
    if (feed == null) {
      Form.Audience others =
          isPredictedByAll(entity.kind()) ? Form.Audience.PREDICTING : Form.Audience.DELAYED;
      feed =
          new Feed(
              forms.get(Form.index(entity.kind(), owned ? Form.Audience.OWNER : others)),
              entity,
              snapshot);
      if (owned) {
        entity.ownerFeed = feed;
      } else {
        entity.onlookerFeed = feed;
      }
    }
    return feed;
  }

  private void capture(Replica<?> entity) {
    entity.dirty = false;
    Vec3 position = entity.position();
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
      entity.onlookerFeed = null;
      everywhere.remove(entity.id().value(), entity);
      if (grid != null) {
        grid.remove(entity);
      }
      return;
    }
    if (grid != null && entity.positioned) {
      grid.file(entity);
    } else if (entity.filedTeleports < 0) {
      everywhere.put(entity.id().value(), entity);
    }
    if (entity.filedTeleports != entity.teleports()) {
      entity.filedTeleports = entity.teleports();
      arrivals.add(entity);
    }
    if (entity.onlookerFeed != null) {
      entity.onlookerFeed.record(snapshot, scratch);
    }
    // A controlled entity's state has a section of its own, so here it appears to be at rest.
    if (entity.ownerFeed != null && !entity.controlled) {
      entity.ownerFeed.record(snapshot, scratch);
    }
  }
}
