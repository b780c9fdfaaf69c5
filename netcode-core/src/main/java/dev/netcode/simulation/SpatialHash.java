package dev.netcode.simulation;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds values by position, in a grid of cubic cells. Cells are hashed into buckets, so the world
 * may be of any size and memory follows the number of values.
 */
public final class SpatialHash<T> {
  // Whatever lies farther out shares this cell, so that counting cells cannot overflow.
  private static final long LAST_CELL = 1L << 61;

  private final double cellsPerUnit;
  // Most worlds are flat along one axis, so a search skips the cells that nothing ever reached.
  private final long[] lowestCell = {Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE};
  private final long[] highestCell = {Long.MIN_VALUE, Long.MIN_VALUE, Long.MIN_VALUE};
  private @Nullable Node<T>[] buckets = newBuckets(64);
  private int size;

  public SpatialHash(double cellWidth) {
    cellsPerUnit = 1 / cellWidth;
  }

  /** Adds a node, or moves it. */
  public void put(Node<T> node, double x, double y, double z) {
    long cellX = cell(x);
    long cellY = cell(y);
    long cellZ = cell(z);
    if (node.bucket >= 0 && node.isIn(cellX, cellY, cellZ)) {
      return;
    }
    remove(node);
    node.cellX = widen(0, cellX);
    node.cellY = widen(1, cellY);
    node.cellZ = widen(2, cellZ);
    link(node);
    if (++size > buckets.length) {
      grow();
    }
  }

  public void remove(Node<T> node) {
    if (node.bucket < 0) {
      return;
    }
    if (node.previous == null) {
      buckets[node.bucket] = node.next;
    } else {
      node.previous.next = node.next;
    }
    if (node.next != null) {
      node.next.previous = node.previous;
    }
    node.previous = null;
    node.next = null;
    node.bucket = -1;
    size--;
  }

  /** Visits every value within a distance of a point, and some that are farther off, once each. */
  public void forEachNear(double x, double y, double z, double distance, Consumer<T> visitor) {
    long firstX = Math.max(lowestCell[0], cell(x - distance));
    long firstY = Math.max(lowestCell[1], cell(y - distance));
    long firstZ = Math.max(lowestCell[2], cell(z - distance));
    long lastX = Math.min(highestCell[0], cell(x + distance));
    long lastY = Math.min(highestCell[1], cell(y + distance));
    long lastZ = Math.min(highestCell[2], cell(z + distance));
    if (firstX > lastX || firstY > lastY || firstZ > lastZ) {
      return;
    }
    if ((double) (lastX - firstX + 1)
            * (double) (lastY - firstY + 1)
            * (double) (lastZ - firstZ + 1)
        > buckets.length) {
      forEachNode(buckets, node -> visitor.accept(node.value));
      return;
    }
    for (long cellX = firstX; cellX <= lastX; cellX++) {
      for (long cellY = firstY; cellY <= lastY; cellY++) {
        for (long cellZ = firstZ; cellZ <= lastZ; cellZ++) {
          for (Node<T> node = buckets[bucket(cellX, cellY, cellZ)];
              node != null;
              node = node.next) {
            if (node.isIn(cellX, cellY, cellZ)) {
              visitor.accept(node.value);
            }
          }
        }
      }
    }
  }

  private void link(Node<T> node) {
    node.bucket = bucket(node.cellX, node.cellY, node.cellZ);
    node.previous = null;
    node.next = buckets[node.bucket];
    if (node.next != null) {
      node.next.previous = node;
    }
    buckets[node.bucket] = node;
  }

  private long widen(int axis, long cell) {
    lowestCell[axis] = Math.min(lowestCell[axis], cell);
    highestCell[axis] = Math.max(highestCell[axis], cell);
    return cell;
  }

  /** Cells are centred on the origin, so that a flat world lies within one layer of them. */
  private long cell(double coordinate) {
    long cell = (long) Math.floor(coordinate * cellsPerUnit + 0.5);
    return Math.max(-LAST_CELL, Math.min(cell, LAST_CELL));
  }

  private int bucket(long cellX, long cellY, long cellZ) {
    long hash = ((cellX * 0x9E3779B1L + cellY) * 0x85EBCA77L + cellZ) * 0x9E3779B97F4A7C15L;
    return (int) (hash >>> Long.numberOfLeadingZeros(buckets.length - 1));
  }

  private void grow() {
    @Nullable Node<T>[] old = buckets;
    buckets = newBuckets(4 * old.length);
    forEachNode(old, this::link);
  }

  private static <T> void forEachNode(@Nullable Node<T>[] buckets, Consumer<Node<T>> visitor) {
    for (Node<T> first : buckets) {
      for (Node<T> node = first; node != null; ) {
        Node<T> next = node.next;
        visitor.accept(node);
        node = next;
      }
    }
  }

  @SuppressWarnings("unchecked") // The array starts empty, and only link() fills it.
  private static <T> @Nullable Node<T>[] newBuckets(int count) {
    return (Node<T>[]) new Node<?>[count];
  }

  /** A value's place in one hash. The value's owner keeps it, so that a move needs no look-up. */
  public static final class Node<T> {
    private final T value;
    private long cellX;
    private long cellY;
    private long cellZ;
    private int bucket = -1;
    private @Nullable Node<T> previous;
    private @Nullable Node<T> next;

    public Node(T value) {
      this.value = value;
    }

    private boolean isIn(long x, long y, long z) {
      return cellX == x && cellY == y && cellZ == z;
    }
  }
}
