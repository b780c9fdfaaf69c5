package dev.netcode.benchmarks.capacity;

import java.util.PriorityQueue;
import java.util.function.LongConsumer;

/** Datagrams that are on their way, each as the action that delivers it at its time of arrival. */
final class InFlight {
  private record Entry(long arrivalNanos, LongConsumer delivery) {}

  private final PriorityQueue<Entry> entries =
      new PriorityQueue<>((a, b) -> Long.signum(a.arrivalNanos - b.arrivalNanos));

  /** Sends a datagram along a path, which may lose it. */
  void add(ClientPath path, long sentNanos, LongConsumer delivery) {
    if (!path.losesNext()) {
      entries.add(new Entry(sentNanos + path.nextDelayNanos(), delivery));
    }
  }

  /** Delivers the datagrams that have arrived by now, in the order of their arrival. */
  void deliverUntil(long nowNanos) {
    while (!entries.isEmpty() && entries.element().arrivalNanos - nowNanos <= 0) {
      Entry entry = entries.remove();
      entry.delivery.accept(entry.arrivalNanos);
    }
  }
}
