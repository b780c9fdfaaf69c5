package dev.netcode.replication;

import dev.netcode.catalog.Kind;
import dev.netcode.interpolation.TickPair;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.Identity;
import org.jspecify.annotations.Nullable;

/** A server's entity, with what replication keeps about it for all clients together. */
public class Replica<S> extends Body<S> {
  static final long PRESENT = Long.MAX_VALUE;

  final boolean positioned;
  // Its position as of the last snapshot.
  float x;
  float y;
  float z;
  long removedTick = PRESENT;
  boolean dirty;
  int filedTeleports = -1;
  @Nullable Seat predictor;
  boolean controlled;
  // Made when the first client needs them.
  @Nullable Feed onlookerFeed;
  @Nullable Feed ownerFeed;
  // Marks it as already in view, during one client's search.
  long stamp;
  // Its place in the grid.
  int bucket = -1;
  @Nullable Replica<?> previousInBucket;
  @Nullable Replica<?> nextInBucket;

  // Kept only once a client may have drawn it ahead of the server.
  private @Nullable TickHistory<S> history;

  public Replica(Identity identity, Kind<S> kind, S state) {
    super(identity, kind, state);
    positioned = kind.schema().hasPosition();
  }

  public final boolean isRemoved() {
    return removedTick != PRESENT;
  }

  final void recordTick(long tick, long oldestTick) {
    history = history == null ? new TickHistory<>() : history;
    history.record(tick, this, oldestTick);
  }

  /** Returns its states at the end of a recent tick and of the next. */
  final TickPair<S> statesFrom(long tick) {
    return history == null
        ? new TickPair<>(kind().schema(), state())
        : history.pairFrom(tick, this);
  }
}
