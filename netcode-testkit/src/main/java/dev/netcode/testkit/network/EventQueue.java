package dev.netcode.testkit.network;

import java.util.PriorityQueue;

/**
 * The current time and the actions scheduled for later. Events of the same time run in the order
 * they were scheduled.
 */
final class EventQueue {
  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private long nowNanos;
  private long scheduled;

  long nowNanos() {
    return nowNanos;
  }

  /** Returns when the next event is due, or {@link Long#MAX_VALUE}. */
  long nextNanos() {
    Event next = events.peek();
    return next == null ? Long.MAX_VALUE : next.dueNanos;
  }

  void schedule(long dueNanos, Runnable action) {
    events.add(new Event(dueNanos, scheduled++, action));
  }

  void advanceTo(long targetNanos) {
    while (!events.isEmpty() && nextNanos() <= targetNanos) {
      Event event = events.remove();
      nowNanos = Math.max(nowNanos, event.dueNanos);
      event.action.run();
    }
    nowNanos = Math.max(nowNanos, targetNanos);
  }

  /** Runs what is due now, such as the arrivals on a link that has no delay. */
  void catchUp() {
    advanceTo(nowNanos);
  }

  private record Event(long dueNanos, long order, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      int byTime = Long.compare(dueNanos, other.dueNanos);
      return byTime != 0 ? byTime : Long.compare(order, other.order);
    }
  }
}
