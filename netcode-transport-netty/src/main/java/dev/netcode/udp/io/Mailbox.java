package dev.netcode.udp.io;

import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;

/**
 * Carries datagrams and events from one thread to another, with one lock per batch. When full it
 * drops the oldest datagrams of the connections that hold more than their share, and no event.
 */
final class Mailbox {
  private final Runnable onDrop;
  private Batch staged = new Batch();
  private Batch published = new Batch();
  private Batch taken = new Batch();

  Mailbox(Drops drops, Drop cause) {
    onDrop = () -> drops.count(cause);
  }

  /** Returns where the producer adds things. It is valid until {@link #publish}. */
  Batch staged() {
    return staged;
  }

  /** Makes what is staged visible, and returns whether the consumer had nothing waiting before. */
  boolean publish(int maxCost) {
    if (staged.isEmpty()) {
      return false;
    }
    synchronized (this) {
      boolean first = published.isEmpty();
      if (first) {
        Batch empty = published;
        published = staged;
        staged = empty;
      } else {
        staged.moveTo(published);
      }
      if (published.cost() > maxCost) {
        published.trim(maxCost / 2, onDrop); // Half, so that trimming is rare.
      }
      return first;
    }
  }

  /** Delivers what was published before this call, on the consumer's thread. */
  void deliver() {
    taken.deliver(); // Left over if a recipient threw.
    synchronized (this) {
      Batch empty = taken;
      taken = published;
      published = empty;
    }
    taken.deliver();
  }
}
