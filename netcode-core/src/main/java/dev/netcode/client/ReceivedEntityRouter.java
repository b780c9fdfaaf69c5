package dev.netcode.client;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.WireLayout;
import dev.netcode.history.IdTable;
import dev.netcode.history.SampleRing;
import dev.netcode.prediction.AuthoritativeSnapshot;
import dev.netcode.prediction.AuthoritativeState;
import dev.netcode.prediction.BulkStandIns;
import dev.netcode.prediction.PredictionLifecycle;
import dev.netcode.prediction.PredictionReason;
import dev.netcode.replication.ReceivedEntity;
import dev.netcode.replication.ReceivedEntityTable;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.SimulatedWorld;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Routes each {@link ReceivedEntity} as it arrives. A predicted one goes to reconciliation. Any
 * other is shown to motors at once, and waits for the view time to reach it before it enters the
 * scene.
 */
final class ReceivedEntityRouter implements ReceivedEntityTable.Listener {
  final List<ReceivedEntity<?>> waiting = new ArrayList<>();
  final List<ReceivedEntity<?>> leaving = new ArrayList<>();
  private final SimulatedWorld<?> world;
  private final int ticksPerSnapshot;
  private final Scene scene;
  private final BiConsumer<ReceivedEntity<?>, MalformedException> unreadable;
  private final BitSet delayedKinds = new BitSet();
  private final IdTable<ReceivedEntity<?>> latestById = new IdTable<>();
  // The second replicas of the entities that are predicted by distance.
  private final IdTable<ReceivedEntity<?>> nearbyById = new IdTable<>();
  private final IdTable<ReceivedEntity<?>> predictedByHandle = new IdTable<>();
  private final IdTable<BulkStandIns> standInsByHandle = new IdTable<>();
  private final IdTable<DelayedBody<?>> bodiesById = new IdTable<>();

  ReceivedEntityRouter(
      SimulatedWorld<?> world,
      Scene scene,
      int ticksPerSnapshot,
      BiConsumer<ReceivedEntity<?>, MalformedException> unreadable) {
    this.world = world;
    this.scene = scene;
    this.ticksPerSnapshot = ticksPerSnapshot;
    this.unreadable = unreadable;
  }

  @Nullable ReceivedEntity<?> latest(long id) {
    return latestById.get(id);
  }

  /** Returns the replica with which an entity is predicted by distance, or null. */
  @Nullable ReceivedEntity<?> nearby(long id) {
    return nearbyById.get(id);
  }

  /** Says whether the server has sent an entity of a kind to be drawn delayed. */
  boolean hasDelayed(EntityKind<?> kind) {
    return delayedKinds.get(kind.index());
  }

  @Override
  public void began(ReceivedEntity<?> remote) {
    ReceivedEntity<?> latest = byId(remote).get(remote.id());
    if (latest != null && latest.handle() > remote.handle()) {
      return;
    }
    DelayedBody<?> remoteBody;
    try {
      remoteBody = new DelayedBody<>(remote, scene);
    } catch (MalformedException refusedByItsConstructor) {
      unreadable.accept(remote, refusedByItsConstructor);
      return;
    }
    byId(remote).put(remote.id(), remote);
    if (remote.wireLayout().isPredicted()) {
      predictedByHandle.put(remote.handle(), remote);
      if (remote.wireLayout().hasBulk()) {
        standInsByHandle.put(remote.handle(), new BulkStandIns(ticksPerSnapshot));
      }
      return;
    }
    delayedKinds.set(remote.wireLayout().kind().index());
    waiting.add(remote);
    bodiesById.put(remote.id(), remoteBody);
    observe(remote.id());
  }

  @Override
  public void ended(ReceivedEntity<?> remote) {
    if (remote.wireLayout().isPredicted()) {
      return;
    }
    leaving.add(remote);
    DelayedBody<?> remoteBody = bodiesById.get(remote.id());
    if (remoteBody != null && remoteBody.remote == remote) {
      bodiesById.remove(remote.id(), remoteBody);
      world.hide(remoteBody);
    }
  }

  /**
   * Lets motors read an entity as delayed, unless it is predicted, and returns what has been
   * received of it. Returns null if it has no delayed replica, or is taken to be removed.
   */
  @Nullable ReceivedEntity<?> observe(long id) {
    DelayedBody<?> remoteBody = bodiesById.get(id);
    ReceivedEntity<?> nearby = nearbyById.get(id);
    if (remoteBody == null
        || (nearby != null && nearby.wasRemoved())
        || scene.isPredictedGone(remoteBody.remote)) {
      return null;
    }
    Body<?> present = world.find(id, remoteBody.kind());
    if (present != remoteBody && (present == null || !present.isSimulated())) {
      world.show(remoteBody);
    }
    return remoteBody.remote;
  }

  @Nullable DelayedBody<?> bodyOf(long id) {
    return bodiesById.get(id);
  }

  /** Hides from motors an entity that a world motor has removed. */
  void hide(DelayedBody<?> remoteBody) {
    world.hide(remoteBody);
  }

  void forget(ReceivedEntity<?> remote) {
    byId(remote).remove(remote.id(), remote);
  }

  private IdTable<ReceivedEntity<?>> byId(ReceivedEntity<?> remote) {
    return remote.wireLayout().isNearby() ? nearbyById : latestById;
  }

  /**
   * Adds the predicted entities other than the main controlled one. If one has left the view and
   * come back, its newest replica is listed first.
   */
  void addPredicted(
      AuthoritativeSnapshot authority,
      boolean complete,
      long reconciledTick,
      PredictionLifecycle predictions) {
    if (complete) {
      authority.markComplete();
    }
    long snapshot = authority.tick() / ticksPerSnapshot;
    for (int rank = predictedByHandle.size() - 1; rank >= 0; rank--) {
      ReceivedEntity<?> remote = predictedByHandle.at(rank);
      SampleRing samples = remote.samples();
      int index = samples.floor(snapshot);
      if (remote.goneTick() <= reconciledTick) {
        predictedByHandle.remove(remote.handle(), remote);
        BulkStandIns standIns = standInsByHandle.get(remote.handle());
        if (standIns != null) {
          standInsByHandle.remove(remote.handle(), standIns);
        }
        forget(remote);
      } else if (index >= 0 && remote.goneTick() > authority.tick()) {
        add(
            authority,
            remote,
            index,
            complete ? authority.tick() : samples.snapshot(index) * ticksPerSnapshot,
            predictions);
      }
    }
  }

  private void add(
      AuthoritativeSnapshot authority,
      ReceivedEntity<?> remote,
      int index,
      long asOfTick,
      PredictionLifecycle predictions) {
    try {
      SampleRing samples = remote.samples();
      WireLayout<?> wireLayout = remote.wireLayout();
      int teleports = wireLayout.teleports(samples.rows(), samples.offset(index));
      int spawnCount = wireLayout.spawnCount(samples.rows(), samples.offset(index));
      PredictionReason reason =
          wireLayout.isAdditionalControlled(samples.rows(), samples.offset(index))
              ? PredictionReason.ADDITIONAL
              : wireLayout.isOwned() ? PredictionReason.OWNED : PredictionReason.SHARED;
      BulkStandIns standIns = standInsByHandle.get(remote.handle());
      // A row that may be out of date is not compared with the prediction.
      Object state =
          standIns == null || asOfTick != authority.tick()
              ? remote.state(index)
              : standIns.stateOf(
                  remote, index, asOfTick / ticksPerSnapshot, predictions.find(remote.id()));
      AuthoritativeState listed =
          authority.add(remote.identity(), wireLayout.kind(), state, teleports, spawnCount);
      listed.keyedById = wireLayout.isKeyedById(samples.rows(), samples.offset(index));
      listed.replicated(
          reason,
          remote.relayedInput(),
          wireLayout.playerId(samples.rows(), samples.offset(index)),
          asOfTick);
    } catch (MalformedException refusedByItsConstructor) {
      unreadable.accept(remote, refusedByItsConstructor);
    }
  }
}
