package dev.netcode.prediction;

import dev.netcode.catalog.Kind;
import dev.netcode.simulation.Lineage;
import java.util.ArrayList;
import java.util.List;

/** The server's word on all that a client predicts, at one tick. Reused for each snapshot. */
public final class Authority {
  private final List<Known> pool = new ArrayList<>();
  private int size;
  long tick;
  boolean complete;
  long lateInputTick;
  long serverChangeTick;
  // The server only said "as you claimed", which comes without causes.
  boolean asClaimed;

  /** Starts over, as at a tick at which the client predicts nothing. */
  public void begin(long snapshotTick) {
    tick = snapshotTick;
    size = 0;
    complete = false;
    asClaimed = false;
    lateInputTick = Long.MIN_VALUE;
    serverChangeTick = Long.MIN_VALUE;
  }

  /** Notes that an entity which is not listed does not exist. */
  public void markComplete() {
    complete = true;
  }

  /** Lists an entity as the controlled one. If an id is listed twice, the first counts. */
  public Known add(long id, Kind<?> kind, Lineage lineage, Object state, int teleports) {
    if (size == pool.size()) {
      pool.add(new Known(kind, lineage, state));
    }
    Known known = pool.get(size++);
    known.id = id;
    known.kind = kind;
    known.lineage = lineage;
    known.state = state;
    known.teleports = teleports;
    known.input = null;
    known.owned = true;
    known.controlled = true;
    known.current = true;
    known.body = null;
    return known;
  }

  public long tick() {
    return tick;
  }

  int size() {
    return size;
  }

  Known get(int index) {
    return pool.get(index);
  }
}
