package dev.netcode.replication;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A spatial hash with cells as wide as the interest radius. Cells that share a bucket only add
 * candidates, so the world may be of any size and memory follows the number of entities.
 */
final class SpatialHash {
  private final float cellsPerUnit;
  private final int[] lowestCell = {Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE};
  private final int[] highestCell = {Integer.MIN_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE};
  private @Nullable ReplicatedEntity<?>[] buckets = new ReplicatedEntity<?>[64];
  private int size;

  SpatialHash(float radius) {
    cellsPerUnit = 1 / radius;
  }

  /** Adds an entity, or moves it to where it now is. */
  void file(ReplicatedEntity<?> entity) {
    int bucket = bucket(note(0, cell(entity.x)), note(1, cell(entity.y)), note(2, cell(entity.z)));
    if (bucket == entity.bucket) {
      return;
    }
    remove(entity);
    ReplicatedEntity<?> first = buckets[bucket];
    if (first != null) {
      first.previousInBucket = entity;
    }
    entity.nextInBucket = first;
    entity.bucket = bucket;
    buckets[bucket] = entity;
    if (++size > buckets.length) {
      grow();
    }
  }

  void remove(ReplicatedEntity<?> entity) {
    if (entity.bucket < 0) {
      return;
    }
    ReplicatedEntity<?> previous = entity.previousInBucket;
    ReplicatedEntity<?> next = entity.nextInBucket;
    if (previous == null) {
      buckets[entity.bucket] = next;
    } else {
      previous.nextInBucket = next;
    }
    if (next != null) {
      next.previousInBucket = previous;
    }
    entity.previousInBucket = null;
    entity.nextInBucket = null;
    entity.bucket = -1;
    size--;
  }

  /** Visits every entity within the radius of a point, some farther off, and some twice. */
  void forEachNear(float x, float y, float z, Consumer<ReplicatedEntity<?>> visitor) {
    for (long cellX = first(0, x); cellX <= last(0, x); cellX++) {
      for (long cellY = first(1, y); cellY <= last(1, y); cellY++) {
        for (long cellZ = first(2, z); cellZ <= last(2, z); cellZ++) {
          ReplicatedEntity<?> entity = buckets[bucket(cellX, cellY, cellZ)];
          for (; entity != null; entity = entity.nextInBucket) {
            visitor.accept(entity);
          }
        }
      }
    }
  }

  // Most worlds are flat along one axis, so cells that nothing ever reached are skipped.
  private long first(int axis, float coordinate) {
    return Math.max(lowestCell[axis], cell(coordinate) - 1L);
  }

  private long last(int axis, float coordinate) {
    return Math.min(highestCell[axis], cell(coordinate) + 1L);
  }

  private int note(int axis, int cell) {
    lowestCell[axis] = Math.min(lowestCell[axis], cell);
    highestCell[axis] = Math.max(highestCell[axis], cell);
    return cell;
  }

  private int cell(float coordinate) {
    return Math.round(coordinate * cellsPerUnit);
  }

  private int bucket(long cellX, long cellY, long cellZ) {
    long hash = ((cellX * 0x9E3779B1L + cellY) * 0x85EBCA77L + cellZ) * 0x9E3779B97F4A7C15L;
    return (int) (hash >>> Long.numberOfLeadingZeros(buckets.length - 1));
  }

  private void grow() {
    @Nullable ReplicatedEntity<?>[] old = buckets;
    buckets = new ReplicatedEntity<?>[4 * old.length];
    size = 0;
    for (ReplicatedEntity<?> first : old) {
      for (ReplicatedEntity<?> entity = first; entity != null; ) {
        ReplicatedEntity<?> next = entity.nextInBucket;
        entity.bucket = -1;
        entity.previousInBucket = null;
        file(entity);
        entity = next;
      }
    }
  }
}
