package dev.netcode.recording;

import dev.netcode.catalog.Catalog;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.SimulatedWorld;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Collects the changes of each tick on the server's thread. This is cheap: states and inputs are
 * immutable, so it keeps only references, and another thread encodes them.
 */
public final class Recorder {
  // A larger world is copied over several ticks, and the recording starts at the last of them.
  private static final int ENTITIES_PER_TICK = 1 << 14;
  private static final int WAKES_PER_SECOND = 5;

  private final SimulatedWorld<?> world;
  private final ToLongFunction<Body<?>> controllers;
  private final RecordingQueue queue;
  private final int ticksPerWake;
  private final Deque<Iterator<Body<?>>> notYetRecorded = new ArrayDeque<>();
  private List<WorldChange> changes = new ArrayList<>();
  private int room = RecordingFormat.MAX_CHANGES;

  /** The function gives the id of the player who controls an entity, or 0. */
  public Recorder(
      Catalog<?> catalog,
      SimulatedWorld<?> world,
      ToLongFunction<Body<?>> controllers,
      RecordingQueue queue) {
    this.world = world;
    this.controllers = controllers;
    this.queue = queue;
    ticksPerWake = catalog.tickRate() / WAKES_PER_SECOND;
    catalog.kinds().forEach(kind -> notYetRecorded.add(world.all(kind).iterator()));
  }

  public void note(WorldChange change) {
    if (changes.size() >= room) {
      room = RecordingFormat.MAX_CHANGES - queue.backlog();
    }
    if (changes.size() < room) {
      changes.add(change);
    } else if (!queue.isStopped()) {
      queue.overflow();
    }
  }

  /** Queues the tick's changes for writing, and returns false if the recording has stopped. */
  public boolean endTick(long tick) {
    boolean starting = !notYetRecorded.isEmpty();
    if (starting && queue.backlog() < RecordingFormat.MAX_CHANGES / 4) {
      recordExistingEntities();
    }
    if (queue.isStopped()) {
      return false;
    }
    queue.add(new RecordingQueue.Batch(tick, changes, notYetRecorded.isEmpty()));
    changes = new ArrayList<>(changes.size());
    room = RecordingFormat.MAX_CHANGES - queue.backlog();
    if (starting
        || tick % ticksPerWake == 0
        || queue.backlog() > RecordingFormat.MAX_CHANGES / 16) {
      queue.wake();
    }
    return true;
  }

  private void recordExistingEntities() {
    int left = ENTITIES_PER_TICK;
    while (!notYetRecorded.isEmpty()) {
      Iterator<Body<?>> bodies = notYetRecorded.getFirst();
      if (!bodies.hasNext()) {
        notYetRecorded.removeFirst();
      } else if (left-- == 0) {
        return;
      } else {
        recordExisting(bodies.next());
      }
    }
  }

  private void recordExisting(Body<?> body) {
    long id = body.id().value();
    if (world.find(id, body.kind()) == null) {
      return;
    }
    note(WorldChange.Spawned.of(body, 0));
    Object input = body.input();
    if (input != null) {
      note(new WorldChange.Driven(id, input));
    }
    long player = controllers.applyAsLong(body);
    if (player != 0) {
      note(new WorldChange.Controlled(id, player));
    }
  }
}
