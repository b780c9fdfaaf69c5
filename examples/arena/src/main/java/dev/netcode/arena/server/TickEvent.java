package dev.netcode.arena.server;

import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/** A tick in a flight recording, stamped with its end, to set beside collections and locks. */
@Name("arena.Tick")
@Label("Server Tick")
@Category("Arena")
@StackTrace(false)
final class TickEvent extends Event {
  @Label("Busy Time")
  @Timespan
  final long busy;

  TickEvent(long busyNanos) {
    busy = busyNanos;
  }
}
