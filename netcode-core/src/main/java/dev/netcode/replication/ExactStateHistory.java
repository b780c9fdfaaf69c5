package dev.netcode.replication;

import dev.netcode.interpolation.TickInterpolator;
import dev.netcode.simulation.Body;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A predicted entity's exact states at the ends of recent ticks. It holds only the changes. */
final class ExactStateHistory<S> {
  private final ArrayDeque<Change<S>> changes = new ArrayDeque<>();
  private @Nullable Change<S> spare;

  /** Notes the state at the end of a tick, and forgets those replaced before an older tick. */
  void record(long tick, Body<S> body, long oldestTick) {
    Change<S> last = changes.peekLast();
    if (last != null && last.state == body.state() && last.teleports == body.teleports()) {
      return;
    }
    if (last != null) {
      last.untilTick = tick;
    }
    while (!changes.isEmpty() && changes.getFirst().untilTick <= oldestTick) {
      spare = changes.removeFirst();
    }
    Change<S> change = spare == null ? new Change<>(body.state()) : spare;
    spare = null;
    change.state = body.state();
    change.teleports = body.teleports();
    change.untilTick = Long.MAX_VALUE;
    changes.addLast(change);
  }

  /** Returns the states of a tick and the next. One that is too old is the oldest that is kept. */
  TickInterpolator<S> pairFrom(long tick, Body<S> body) {
    TickInterpolator<S> pair = new TickInterpolator<>(body.kind().schema(), body.state());
    for (Iterator<Change<S>> older = changes.descendingIterator(); older.hasNext(); ) {
      Change<S> change = older.next();
      if (change.untilTick <= tick) {
        break;
      }
      if (change.untilTick > tick + 1) {
        pair.restart(change.state, change.teleports);
      } else {
        pair.precede(change.state, change.teleports);
      }
    }
    return pair;
  }

  private static final class Change<S> {
    S state;
    int teleports;
    // The first tick at whose end it no longer held.
    long untilTick;

    Change(S state) {
      this.state = state;
    }
  }
}
