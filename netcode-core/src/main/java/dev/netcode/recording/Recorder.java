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

/** The server's end of a recording. It only notes references: states and inputs are immutable. */
public final class Recorder {
  // A larger world is taken in over several ticks, and the recording starts at the last of them.
  private static final int ENTITIES_PER_TICK = 1 << 14;
  private static final int WAKES_PER_SECOND = 5;

  private final SimulatedWorld<?> world;
  private final ToLongFunction<Body<?>> controllers;
  private final RecordingQueue spool;
  private final int ticksPerWake;
  private final Deque<Iterator<Body<?>>> unseen = new ArrayDeque<>();
  private List<WorldChange> changes = new ArrayList<>();
  private int room = RecordingFormat.MAX_CHANGES;

  /** The function gives the id of the player who controls an entity, or 0. */
  public Recorder(
      Catalog<?> catalog,
      SimulatedWorld<?> world,
      ToLongFunction<Body<?>> controllers,
      RecordingQueue spool) {
    this.world = world;
    this.controllers = controllers;
    this.spool = spool;
    ticksPerWake = catalog.tickRate() / WAKES_PER_SECOND;
    catalog.kinds().forEach(kind -> unseen.add(world.all(kind).iterator()));
  }

  public void note(WorldChange change) {
    if (changes.size() >= room) {
      room = RecordingFormat.MAX_CHANGES - spool.backlog();
    }
    if (changes.size() < room) {
      changes.add(change);
    } else if (!spool.isStopped()) {
      spool.overflow();
    }
  }

  /** Hands over what has been noted, and says whether the recording goes on. */
  public boolean endTick(long tick) {
    boolean starting = !unseen.isEmpty();
    if (starting && spool.backlog() < RecordingFormat.MAX_CHANGES / 4) {
      takeInEntities();
    }
    if (spool.isStopped()) {
      return false;
    }
    spool.add(new RecordingQueue.Batch(tick, changes, unseen.isEmpty()));
    changes = new ArrayList<>(changes.size());
    room = RecordingFormat.MAX_CHANGES - spool.backlog();
    if (starting
        || tick % ticksPerWake == 0
        || spool.backlog() > RecordingFormat.MAX_CHANGES / 16) {
      spool.wake();
    }
    return true;
  }

  private void takeInEntities() {
    int left = ENTITIES_PER_TICK;
    while (!unseen.isEmpty()) {
      Iterator<Body<?>> bodies = unseen.getFirst();
      if (!bodies.hasNext()) {
        unseen.removeFirst();
      } else if (left-- == 0) {
        return;
      } else {
        takeIn(bodies.next());
      }
    }
  }

  private void takeIn(Body<?> body) {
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
