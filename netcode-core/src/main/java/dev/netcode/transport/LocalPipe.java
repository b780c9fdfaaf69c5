package dev.netcode.transport;

import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One direction of an in-process connection, between a sending and a receiving thread. Buffers are
 * reused, and no lock is held while a receiver runs.
 */
final class LocalPipe {
  static final int CAPACITY = 1_024;

  private static final class QueuedDatagram {
    final byte[] bytes;
    int length;
    long arrivalNanos;

    QueuedDatagram(int capacity) {
      bytes = new byte[capacity];
    }
  }

  private final int maxPayloadBytes;
  private final AtomicLong overflows;
  private final ArrayDeque<QueuedDatagram> unflushed = new ArrayDeque<>();
  private final ArrayDeque<QueuedDatagram> arrived = new ArrayDeque<>();
  private final ArrayDeque<QueuedDatagram> spare = new ArrayDeque<>();
  private @Nullable Disconnect closeReason;
  private volatile boolean finished;

  LocalPipe(int maxPayloadBytes, AtomicLong overflows) {
    this.maxPayloadBytes = maxPayloadBytes;
    this.overflows = overflows;
  }

  /** Returns whether the receiving end has closed, or has been told that the other did. */
  boolean isFinished() {
    return finished;
  }

  synchronized void send(byte[] payload, int length) {
    if (length > maxPayloadBytes) {
      throw new IllegalArgumentException(
          "a datagram of " + length + " bytes is over the limit of " + maxPayloadBytes);
    }
    if (finished || closeReason != null) {
      return;
    }
    if (arrived.size() + unflushed.size() == CAPACITY) {
      spare.push((arrived.isEmpty() ? unflushed : arrived).remove());
      overflows.incrementAndGet();
    }
    append(payload, length);
    assert arrived.size() + unflushed.size() <= CAPACITY;
  }

  /** Sends a farewell whole, whatever the capacity. The sender's own queue bounds its size. */
  synchronized void send(Farewell farewell) {
    if (!finished && closeReason == null) {
      farewell.sendAll(this::append);
    }
  }

  private synchronized void append(byte[] payload, int length) {
    QueuedDatagram datagram = spare.isEmpty() ? new QueuedDatagram(maxPayloadBytes) : spare.pop();
    System.arraycopy(payload, 0, datagram.bytes, 0, length);
    datagram.length = length;
    unflushed.add(datagram);
  }

  synchronized void flush(long nowNanos) {
    while (!unflushed.isEmpty()) {
      QueuedDatagram datagram = unflushed.remove();
      datagram.arrivalNanos = nowNanos;
      arrived.add(datagram);
    }
  }

  /** Closes the sending end. What was sent still arrives, and then the first reason given. */
  synchronized void end(Disconnect why, long nowNanos) {
    if (closeReason == null) {
      flush(nowNanos);
      closeReason = why;
    }
  }

  /** Closes the receiving end, which gets no further call. */
  synchronized void finish() {
    finished = true;
    unflushed.clear();
    arrived.clear();
    spare.clear();
  }

  /** Delivers what had arrived when the call began. */
  void poll(Receiver receiver) {
    for (int left = arrivedCount(); left > 0; left--) {
      QueuedDatagram datagram = take();
      if (datagram == null) {
        break;
      }
      receiver.received(datagram.bytes, 0, datagram.length, datagram.arrivalNanos);
      recycle(datagram);
    }
    Disconnect why = takeCloseReason();
    if (why != null) {
      receiver.closed(why);
    }
  }

  private synchronized int arrivedCount() {
    return arrived.size();
  }

  private synchronized @Nullable QueuedDatagram take() {
    return arrived.poll();
  }

  private synchronized void recycle(QueuedDatagram datagram) {
    if (!finished) {
      spare.push(datagram);
    }
  }

  private synchronized @Nullable Disconnect takeCloseReason() {
    if (finished || closeReason == null || !arrived.isEmpty()) {
      return null;
    }
    finish();
    return closeReason;
  }
}
