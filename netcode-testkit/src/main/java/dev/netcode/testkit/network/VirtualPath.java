package dev.netcode.testkit.network;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One direction of a virtual connection: the link model, and a test's controls over it. */
final class VirtualPath {
  final LinkModel model;
  final List<Datagram.Filter> filters = new ArrayList<>();
  final List<Consumer<Datagram>> observers = new ArrayList<>();
  long dropsOwed;

  private final EventQueue timeline;
  private final Direction direction;

  VirtualPath(EventQueue timeline, Direction direction, LinkModel model) {
    this.timeline = timeline;
    this.direction = direction;
    this.model = model;
  }

  void carry(byte[] bytes, ConnectionEnd destination) {
    long index = model.datagrams();
    boolean doomed = dropsOwed > 0;
    if (doomed) {
      dropsOwed--;
    }
    for (int i = 0; i < filters.size(); i++) {
      doomed |= filters.get(i).test(direction, index, bytes.clone());
    }
    long nowNanos = timeline.nowNanos();
    long arrivalNanos = model.send(nowNanos, bytes.length, doomed);
    if (arrivalNanos != LinkModel.LOST) {
      timeline.schedule(arrivalNanos, () -> destination.arrive(bytes));
    }
    if (model.duplicated()) {
      byte[] copy = bytes.clone();
      timeline.schedule(arrivalNanos, () -> destination.arrive(copy));
    }
    if (!observers.isEmpty()) {
      Datagram seen =
          new Datagram(direction, index, bytes, nowNanos, arrivalNanos, model.duplicated());
      for (int i = 0; i < observers.size(); i++) {
        observers.get(i).accept(seen);
      }
    }
  }

  /** Carries a message of the transport's own, and returns whether it will arrive. */
  boolean signal(Runnable onArrival) {
    long arrivalNanos = model.probe(timeline.nowNanos());
    if (arrivalNanos == LinkModel.LOST) {
      return false;
    }
    timeline.schedule(arrivalNanos, onArrival);
    return true;
  }
}
