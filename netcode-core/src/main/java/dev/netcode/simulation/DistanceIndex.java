package dev.netcode.simulation;

import dev.netcode.history.IdTable;
import dev.netcode.schema.MutablePoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers queries by distance for one kind of entity. It is made at the first such query, and from
 * then on does work only for the entities that move.
 */
final class DistanceIndex {
  // Cells of this many query distances make a query read about three of them in a plane.
  private static final double CELL_DISTANCES = 2;
  private static final double MIN_CELL_WIDTH = 1e-6;
  private static final int MIN_QUERIES_PER_REVIEW = 64;
  private static final Comparator<Body<?>> BY_ID =
      (one, other) -> Long.compare(one.id().value(), other.id().value());

  private final IdTable<Body<?>> bodies;
  private final List<Item> moved = new ArrayList<>();
  private SpatialHash<Item> hash = new SpatialHash<>(1);
  private final MutablePoint scratch = new MutablePoint();
  private double cellWidth;
  private long checkedStep = -1;
  private int delayedCount;
  // The sum of the binary exponents of recent query distances, whose mean picks the cell width.
  private long exponentSum;
  private int queries;

  DistanceIndex(IdTable<Body<?>> bodies) {
    this.bodies = bodies;
  }

  void add(Body<?> body) {
    delayedCount += body.isSimulated() ? 0 : 1;
    body.indexed = new Item(body);
    body.indexed.markMoved();
  }

  void remove(Body<?> body) {
    delayedCount -= body.isSimulated() ? 0 : 1;
    Item item = Objects.requireNonNull(body.indexed);
    hash.remove(item.node);
    // The item may wait in the queue until a query that never comes.
    item.body = null;
    item.state = null;
    body.indexed = null;
    if (moved.size() > 2 * bodies.size()) {
      // Without this, the queue would grow for ever in a game that has stopped asking.
      moved.removeIf(queued -> queued.body == null);
    }
  }

  /**
   * Returns the bodies within a distance of a point, in id order.
   *
   * @param step a number that changes whenever the bodies that are not simulated may have moved
   */
  List<Body<?>> near(double x, double y, double z, float distance, long step) {
    fitCells(distance);
    if (delayedCount > 0 && checkedStep != step) {
      checkedStep = step;
      for (Body<?> body : bodies.list()) {
        Item item = Objects.requireNonNull(body.indexed);
        if (!body.isSimulated() && item.state != body.latestState()) {
          item.markMoved();
        }
      }
    }
    for (int index = 0; index < moved.size(); index++) {
      moved.get(index).refile();
    }
    moved.clear();
    List<Body<?>> found = new ArrayList<>();
    double limit = (double) distance * distance;
    hash.forEachNear(
        x,
        y,
        z,
        distance,
        item -> {
          if (item.distanceSquared(x, y, z) <= limit) {
            found.add(Objects.requireNonNull(item.body));
          }
        });
    found.sort(BY_ID);
    return found;
  }

  /** Rebuilds the hash if its cells are far from the size that recent queries call for. */
  private void fitCells(float distance) {
    exponentSum += Math.getExponent(Math.max(MIN_CELL_WIDTH, Math.min(distance, Float.MAX_VALUE)));
    // Reviewing this seldom keeps the cost of rebuilding in proportion to that of the queries.
    if (++queries < Math.max(MIN_QUERIES_PER_REVIEW, bodies.size()) && cellWidth > 0) {
      return;
    }
    double wanted = Math.scalb(CELL_DISTANCES, Math.round((float) exponentSum / queries));
    exponentSum = 0;
    queries = 0;
    if (wanted > 2 * cellWidth || 2 * wanted < cellWidth) {
      cellWidth = wanted;
      hash = new SpatialHash<>(wanted);
      moved.clear();
      delayedCount = 0;
      bodies.list().forEach(this::add);
    }
  }

  /** One body, and where the index last saw it. */
  final class Item {
    // Null once it is removed.
    private @Nullable Body<?> body;
    private final SpatialHash.Node<Item> node = new SpatialHash.Node<>(this);
    private @Nullable Object state;
    private double x;
    private double y;
    private double z;
    private boolean queued;

    private Item(Body<?> body) {
      this.body = body;
    }

    void markMoved() {
      if (!queued) {
        queued = true;
        moved.add(this);
      }
    }

    private void refile() {
      queued = false;
      if (body != null) {
        state = body.latestState();
        MutablePoint position = body.latestPosition(scratch);
        x = position.x();
        y = position.y();
        z = position.z();
        hash.put(node, x, y, z);
      }
    }

    private double distanceSquared(double fromX, double fromY, double fromZ) {
      double dx = x - fromX;
      double dy = y - fromY;
      double dz = z - fromZ;
      return dx * dx + dy * dy + dz * dz;
    }
  }
}
