package dev.netcode.client;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Form;
import dev.netcode.catalog.Kind;
import dev.netcode.history.IdTable;
import dev.netcode.history.SampleRing;
import dev.netcode.prediction.Authority;
import dev.netcode.prediction.Ownership;
import dev.netcode.replication.Track;
import dev.netcode.replication.TrackTable;
import dev.netcode.simulation.World;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Routes each track as it arrives: a predicted one to reconciliation, any other to the motors'
 * world at once and to the scene when the view time reaches it.
 */
final class Sightings implements TrackTable.Listener {
  final List<Track<?>> waiting = new ArrayList<>();
  final List<Track<?>> leaving = new ArrayList<>();
  private final World<?> world;
  private final int ticksPerSnapshot;
  private final Scene scene;
  private final BiConsumer<Track<?>, MalformedException> unreadable;
  private final BitSet delayedKinds = new BitSet();
  private final IdTable<Track<?>> latestById = new IdTable<>();
  private final IdTable<Track<?>> predictedByHandle = new IdTable<>();
  private final IdTable<ObservedBody<?>> observedById = new IdTable<>();

  Sightings(
      World<?> world,
      Scene scene,
      int ticksPerSnapshot,
      BiConsumer<Track<?>, MalformedException> unreadable) {
    this.world = world;
    this.scene = scene;
    this.ticksPerSnapshot = ticksPerSnapshot;
    this.unreadable = unreadable;
  }

  @Nullable Track<?> latest(long id) {
    return latestById.get(id);
  }

  /** Says whether the server has sent an entity of a kind to be drawn delayed. */
  boolean hasDelayed(Kind<?> kind) {
    return delayedKinds.get(kind.index());
  }

  @Override
  public void began(Track<?> track) {
    Track<?> latest = latestById.get(track.id());
    if (latest != null && latest.handle() > track.handle()) {
      return;
    }
    ObservedBody<?> observed;
    try {
      observed = new ObservedBody<>(track, scene);
    } catch (MalformedException refusedByItsConstructor) {
      unreadable.accept(track, refusedByItsConstructor);
      return;
    }
    latestById.put(track.id(), track);
    if (track.form().isPredicted()) {
      predictedByHandle.put(track.handle(), track);
      return;
    }
    delayedKinds.set(track.form().kind().index());
    waiting.add(track);
    observedById.put(track.id(), observed);
    if (!world.isSimulated(track.id())) {
      world.show(observed);
    }
  }

  @Override
  public void ended(Track<?> track) {
    if (track.form().isPredicted()) {
      return;
    }
    leaving.add(track);
    ObservedBody<?> observed = observedById.get(track.id());
    if (observed != null && observed.track == track) {
      observedById.remove(track.id(), observed);
      world.hide(observed);
    }
  }

  /**
   * Lets motors read an entity that is no longer predicted, and returns its track if it has one.
   */
  @Nullable Track<?> observe(long id) {
    ObservedBody<?> observed = observedById.get(id);
    if (observed == null) {
      return null;
    }
    world.show(observed);
    return observed.track;
  }

  void forget(Track<?> track) {
    latestById.remove(track.id(), track);
  }

  /** Adds the predicted entities other than the controlled one, the latest stay of each first. */
  void addPredicted(Authority authority, boolean complete, long reconciledTick) {
    if (complete) {
      authority.markComplete();
    }
    long snapshot = authority.tick() / ticksPerSnapshot;
    for (int rank = predictedByHandle.size() - 1; rank >= 0; rank--) {
      Track<?> track = predictedByHandle.at(rank);
      SampleRing samples = track.samples();
      int index = samples.floor(snapshot);
      if (track.goneTick() <= reconciledTick) {
        predictedByHandle.remove(track.handle(), track);
        forget(track);
      } else if (index >= 0 && track.goneTick() > authority.tick()) {
        add(
            authority,
            track,
            index,
            complete ? authority.tick() : samples.snapshot(index) * ticksPerSnapshot);
      }
    }
  }

  private void add(Authority authority, Track<?> track, int index, long asOfTick) {
    try {
      SampleRing samples = track.samples();
      Form<?> form = track.form();
      int teleports = form.teleports(samples.rows(), samples.offset(index));
      int spawnCount = form.spawnCount(samples.rows(), samples.offset(index));
      authority
          .add(track.identity(), form.kind(), track.state(index), teleports, spawnCount)
          .uncontrolled(
              form.isOwned() ? Ownership.OWNED : Ownership.SHARED, track.relayedInput(), asOfTick);
    } catch (MalformedException refusedByItsConstructor) {
      unreadable.accept(track, refusedByItsConstructor);
    }
  }
}
