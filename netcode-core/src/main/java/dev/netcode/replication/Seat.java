package dev.netcode.replication;

import dev.netcode.history.IdTable;
import dev.netcode.math.Vec3;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A player's point of view. It outlasts the player's connections. */
public final class Seat {
  final long number;
  final IdTable<Replica<?>> predicted = new IdTable<>();
  final @Nullable Predicate<Replica<?>> filter;
  private @Nullable Replica<?> followed;
  private boolean placed;
  float x;
  float y;
  float z;
  // Set when what it should see may have changed in a way that only a search finds.
  boolean stale = true;

  public Seat(long number, @Nullable Predicate<Replica<?>> filter) {
    this.number = number;
    this.filter = filter;
  }

  /** Looks from an entity from now on. When that is removed, the view stays where it was. */
  public void follow(Replica<?> entity) {
    followed = entity;
    stale = true;
  }

  public void lookFrom(Vec3 point) {
    followed = null;
    moveTo(point.x(), point.y(), point.z());
  }

  void catchUp() {
    if (followed != null && followed.positioned) {
      moveTo(followed.x, followed.y, followed.z);
    }
  }

  /** Returns the squared distance, which is zero without a position and infinite without a view. */
  float distanceSquared(Replica<?> entity) {
    if (!entity.positioned) {
      return 0;
    }
    float dx = entity.x - x;
    float dy = entity.y - y;
    float dz = entity.z - z;
    return placed ? dx * dx + dy * dy + dz * dz : Float.POSITIVE_INFINITY;
  }

  boolean sees(Replica<?> entity, float radiusSquared) {
    return entity.predictor == this
        || (distanceSquared(entity) <= radiusSquared && (filter == null || filter.test(entity)));
  }

  private void moveTo(float newX, float newY, float newZ) {
    stale |= !placed;
    placed = true;
    x = newX;
    y = newY;
    z = newZ;
  }
}
