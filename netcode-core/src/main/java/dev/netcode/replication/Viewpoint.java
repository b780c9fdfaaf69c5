package dev.netcode.replication;

import dev.netcode.bridge.ReplicationProbe;
import dev.netcode.bridge.WorldPoint;
import dev.netcode.history.IdTable;
import dev.netcode.schema.MutablePoint;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a player sees the world from, and which entities are theirs. It outlasts the player's
 * connections.
 */
public final class Viewpoint {
  final long number;
  final IdTable<ReplicatedEntity<?>> predicted = new IdTable<>();
  final @Nullable Predicate<ReplicatedEntity<?>> filter;
  @Nullable ReplicationProbe probe;
  // The additional controlled entities that have a position. The player sees around each of them
  // too.
  final List<ReplicatedEntity<?>> otherCentres = new ArrayList<>();

  private @Nullable ReplicatedEntity<?> followed;
  private boolean followsOnlyWhileOwn;
  private boolean placed;
  // Where the followed entity is between snapshots, and the state from which that was worked out.
  private final MutablePoint livePosition = new MutablePoint();
  private @Nullable Object liveState;
  private final MutablePoint scratch = new MutablePoint();
  double x;
  double y;
  double z;
  // Set when what it should see may have changed in a way that only a search finds.
  boolean stale = true;

  public Viewpoint(long number, @Nullable Predicate<ReplicatedEntity<?>> filter) {
    this.number = number;
    this.filter = filter;
  }

  /** Looks from an entity from now on. When that is removed, the view stays where it was. */
  public void follow(ReplicatedEntity<?> entity) {
    followed = entity;
    followsOnlyWhileOwn = false;
    stale = true;
  }

  /** Looks from an entity for as long as it is this player's. Then the view stays behind. */
  public void followWhileOwn(ReplicatedEntity<?> entity) {
    follow(entity);
    followsOnlyWhileOwn = true;
  }

  void addCentre(ReplicatedEntity<?> entity) {
    if (entity.positioned) {
      otherCentres.add(entity);
    }
  }

  void removeCentre(ReplicatedEntity<?> entity) {
    otherCentres.remove(entity);
  }

  void gain(ReplicatedEntity<?> entity) {
    predicted.put(entity.id().value(), entity);
    stale = true;
  }

  void lose(ReplicatedEntity<?> entity) {
    predicted.remove(entity.id().value(), entity);
    stale = true;
    if (followed == entity && followsOnlyWhileOwn && !entity.isRemoved()) {
      followed = null;
    }
  }

  void vacate() {
    followed = null;
    liveState = null;
    probe = null;
  }

  public void lookFrom(double pointX, double pointY, double pointZ) {
    followed = null;
    moveTo(pointX, pointY, pointZ);
  }

  void catchUp() {
    if (followed != null && followed.positioned) {
      moveTo(followed.x, followed.y, followed.z);
    }
    if (followed != null && followed.isRemoved()) {
      followed = null;
    }
  }

  /**
   * Returns the squared distance from the nearest centre, which is zero without a position and
   * infinite without a view.
   */
  float distanceSquared(ReplicatedEntity<?> entity) {
    if (!entity.positioned) {
      return 0;
    }
    float nearest =
        placed ? lengthSquared(entity.x - x, entity.y - y, entity.z - z) : Float.POSITIVE_INFINITY;
    for (int index = 0; index < otherCentres.size(); index++) {
      ReplicatedEntity<?> centre = otherCentres.get(index);
      nearest =
          Math.min(
              nearest,
              lengthSquared(entity.x - centre.x, entity.y - centre.y, entity.z - centre.z));
    }
    return nearest;
  }

  /** Like {@link #distanceSquared}, but as things stand now rather than at the last snapshot. */
  float liveDistanceSquared(MutablePoint point) {
    float nearest = liveDistanceSquaredFromMain(point);
    for (int index = 0; index < otherCentres.size(); index++) {
      MutablePoint centre = otherCentres.get(index).position(scratch);
      nearest = Math.min(nearest, distanceSquared(point, centre.x(), centre.y(), centre.z()));
    }
    return nearest;
  }

  private float liveDistanceSquaredFromMain(MutablePoint point) {
    if (followed == null || !followed.positioned) {
      return placed ? distanceSquared(point, x, y, z) : Float.POSITIVE_INFINITY;
    }
    if (liveState != followed.state()) {
      liveState = followed.state();
      followed.position(livePosition);
    }
    return distanceSquared(point, livePosition.x(), livePosition.y(), livePosition.z());
  }

  /** Returns every point that it looks from at this very moment. */
  List<WorldPoint> centres() {
    List<WorldPoint> centres = new ArrayList<>(1 + otherCentres.size());
    if (followed != null && followed.positioned) {
      centres.add(positionOf(followed));
    } else if (placed) {
      centres.add(new WorldPoint(x, y, z));
    }
    otherCentres.forEach(centre -> centres.add(positionOf(centre)));
    return centres;
  }

  private WorldPoint positionOf(ReplicatedEntity<?> entity) {
    entity.position(scratch);
    return new WorldPoint(scratch.x(), scratch.y(), scratch.z());
  }

  boolean sees(ReplicatedEntity<?> entity, float radiusSquared) {
    return entity.predictor == this || (distanceSquared(entity) <= radiusSquared && allows(entity));
  }

  boolean allows(ReplicatedEntity<?> entity) {
    if (filter == null) {
      return true;
    }
    boolean allowed = filter.test(entity);
    if (probe != null) {
      probe.filtered(entity.id().value(), allowed);
    }
    return allowed;
  }

  private static float distanceSquared(
      MutablePoint point, double fromX, double fromY, double fromZ) {
    return lengthSquared(point.x() - fromX, point.y() - fromY, point.z() - fromZ);
  }

  private static float lengthSquared(double offsetX, double offsetY, double offsetZ) {
    float dx = (float) offsetX;
    float dy = (float) offsetY;
    float dz = (float) offsetZ;
    return dx * dx + dy * dy + dz * dz;
  }

  private void moveTo(double newX, double newY, double newZ) {
    stale |= !placed;
    placed = true;
    x = newX;
    y = newY;
    z = newZ;
  }
}
