package dev.netcode.testkit.network;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One direction of a virtual connection: the link model, and a test's drops and observers. */
final class VirtualPath {
  final LinkModel model;

  private final EventQueue timeline;
  private final Direction direction;
  private final List<Datagram.Filter> filters = new ArrayList<>();
  private final List<Consumer<Datagram>> observers = new ArrayList<>();
  private @Nullable ConnectionEnd destination;
  private long pendingDrops;

  VirtualPath(EventQueue timeline, Direction direction, LinkModel model) {
    this.timeline = timeline;
    this.direction = direction;
    this.model = model;
  }

  void setDestination(ConnectionEnd end) {
    destination = end;
  }

  void dropNext(int count) {
    pendingDrops += count;
  }

  void dropIf(Datagram.Filter filter) {
    filters.add(filter);
  }

  void stopDropping() {
    filters.clear();
    pendingDrops = 0;
  }

  void observe(Consumer<Datagram> observer) {
    observers.add(observer);
  }

  /** Returns whether the test drops the next payload. Call it once before each {@link #carry}. */
  boolean isDropped(byte[] payload) {
    boolean dropped = pendingDrops > 0;
    if (dropped) {
      pendingDrops--;
    }
    for (int i = 0; i < filters.size(); i++) {
      dropped |= filters.get(i).test(direction, model.datagrams(), payload.clone());
    }
    return dropped;
  }

  /** Counts a payload and carries its packet. Without a packet, the payload counts as lost. */
  void carry(byte[] payload, byte @Nullable [] packet) {
    ConnectionEnd end = Objects.requireNonNull(destination);
    long index = model.datagrams();
    long nowNanos = timeline.nowNanos();
    long arrivalNanos = model.send(nowNanos, payload.length, packet == null);
    if (packet != null && arrivalNanos != LinkModel.LOST) {
      timeline.schedule(arrivalNanos, () -> end.arrive(packet));
    }
    if (model.duplicated()) {
      // The UDP protocol would discard the copy, but other transports may deliver duplicates.
      timeline.schedule(arrivalNanos, () -> end.inject(payload));
    }
    if (!observers.isEmpty()) {
      Datagram seen =
          new Datagram(direction, index, payload, nowNanos, arrivalNanos, model.duplicated());
      for (int i = 0; i < observers.size(); i++) {
        observers.get(i).accept(seen);
      }
    }
  }

  /** Carries a handshake, keep-alive or close packet, which is neither counted nor observed. */
  void carryControl(byte[] packet) {
    ConnectionEnd end = Objects.requireNonNull(destination);
    long arrivalNanos = model.sendControl(timeline.nowNanos());
    if (arrivalNanos != LinkModel.LOST) {
      timeline.schedule(arrivalNanos, () -> end.arrive(packet));
    }
  }
}
