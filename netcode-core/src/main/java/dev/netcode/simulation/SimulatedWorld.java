package dev.netcode.simulation;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.ControlMode;
import dev.netcode.catalog.EntityKind;
import dev.netcode.history.IdTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entities that motors can read, and among them those that this endpoint simulates.
 *
 * @param <B> the type of the simulated ones
 */
public final class SimulatedWorld<B extends Body<?>> {
  private final List<IdTable<Body<?>>> byKind = new ArrayList<>();
  final IdTable<B> moving = new IdTable<>();
  private final @Nullable DistanceIndex[] distanceIndexes;
  private long steps;
  private boolean toldOfReadOnlyChanges;
  private long readOnlyRevision;

  public SimulatedWorld(Catalog<?> catalog) {
    catalog.kinds().forEach(kind -> byKind.add(new IdTable<>()));
    distanceIndexes = new DistanceIndex[byKind.size()];
  }

  /** Adds a body that is simulated, if its kind has a motor. */
  public void add(B body) {
    show(body);
    if (body.kind().controlMode() != ControlMode.SERVER) {
      moving.put(body.id().value(), body);
    }
  }

  public void remove(B body) {
    hide(body);
    moving.remove(body.id().value(), body);
  }

  /**
   * Adds a body that motors can read but that is not simulated. It replaces any other with its id.
   */
  public void show(Body<?> body) {
    Body<?> replaced = find(body.id().value(), body.kind());
    if (replaced != null) {
      hide(replaced);
    }
    byKind.get(body.kind().index()).put(body.id().value(), body);
    body.inWorld = true;
    DistanceIndex index = distanceIndexes[body.kind().index()];
    if (index != null) {
      index.add(body);
    }
  }

  public void hide(Body<?> body) {
    DistanceIndex index = distanceIndexes[body.kind().index()];
    if (byKind.get(body.kind().index()).remove(body.id().value(), body) && index != null) {
      index.remove(body);
    }
    body.inWorld = false;
  }

  /** Returns the bodies of a kind within a distance of a point, in id order, in a new list. */
  public List<Body<?>> near(EntityKind<?> kind, double x, double y, double z, float distance) {
    if (!kind.schema().hasPosition()) {
      throw new IllegalArgumentException(
          kind.name() + " has no position to measure a distance from. Mark one with @Position.");
    }
    if (!(distance >= 0)) {
      throw new IllegalArgumentException("The distance is " + distance + ". Use 0 or more.");
    }
    DistanceIndex index = distanceIndexes[kind.index()];
    if (index == null) {
      index = new DistanceIndex(byKind.get(kind.index()));
      distanceIndexes[kind.index()] = index;
    }
    return index.near(x, y, z, distance, steps);
  }

  /** Notes that a tick begins, before which the bodies that are only read may have moved. */
  void beginStep() {
    steps++;
    if (!toldOfReadOnlyChanges) {
      readOnlyRevision++;
    }
  }

  /**
   * Promises a call of {@link #readOnlyChanged} whenever a body that is only read may have changed.
   * World motors then need not compare those bodies in every tick of a replay.
   */
  public void expectNoticeOfReadOnlyChanges() {
    toldOfReadOnlyChanges = true;
  }

  /** Notes that the state of any body that is only read may have changed. */
  public void readOnlyChanged() {
    readOnlyRevision++;
  }

  /** Returns a number that stays the same only while the bodies that are only read do. */
  long readOnlyRevision() {
    return readOnlyRevision;
  }

  /** Returns an immutable list in id order. */
  public List<Body<?>> all(EntityKind<?> kind) {
    return byKind.get(kind.index()).list();
  }

  @SuppressWarnings("unchecked") // Each table holds one kind.
  public <S> @Nullable Body<S> find(long id, EntityKind<S> kind) {
    return (Body<S>) byKind.get(kind.index()).get(id);
  }
}
