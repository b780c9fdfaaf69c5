package dev.netcode.recording;

import dev.netcode.catalog.Catalog;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.World;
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

  private final World<?> world;
  private final ToLongFunction<Body<?>> controllers;
  private final Spool spool;
  private final int ticksPerWake;
  private final Deque<Iterator<Body<?>>> unseen = new ArrayDeque<>();
  private List<Change> changes = new ArrayList<>();
  private int room = Format.MAX_CHANGES;

  /** The function gives the id of the player who controls an entity, or 0. */
  public Recorder(
      Catalog<?> catalog, World<?> world, ToLongFunction<Body<?>> controllers, Spool spool) {
    this.world = world;
    this.controllers = controllers;
    this.spool = spool;
    ticksPerWake = catalog.tickRate() / WAKES_PER_SECOND;
    catalog.kinds().forEach(kind -> unseen.add(world.all(kind).iterator()));
  }

  public void note(Change change) {
    if (changes.size() >= room) {
      room = Format.MAX_CHANGES - spool.backlog();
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
    if (starting && spool.backlog() < Format.MAX_CHANGES / 4) {
      takeInEntities();
    }
    if (spool.isStopped()) {
      return false;
    }
    spool.add(new Spool.Batch(tick, changes, unseen.isEmpty()));
    changes = new ArrayList<>(changes.size());
    room = Format.MAX_CHANGES - spool.backlog();
    if (starting || tick % ticksPerWake == 0 || spool.backlog() > Format.MAX_CHANGES / 16) {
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
    note(Change.Spawned.of(body, 0));
    Object input = body.input();
    if (input != null) {
      note(new Change.Driven(id, input));
    }
    long player = controllers.applyAsLong(body);
    if (player != 0) {
      note(new Change.Controlled(id, player));
    }
  }
}
