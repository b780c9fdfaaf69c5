package dev.netcode.udp.io;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import java.util.function.Consumer;

/**
 * Carries datagrams and events from one thread to another, with one lock per batch. When full it
 * drops the oldest datagrams of the connections that hold more than their share, and no event.
 */
final class Mailbox {
  private final Runnable onDrop;
  private MailboxBatch unpublished = new MailboxBatch();
  private MailboxBatch published = new MailboxBatch();
  private MailboxBatch taken = new MailboxBatch();

  Mailbox(Drops drops, Drop cause) {
    onDrop = () -> drops.count(cause);
  }

  /** Returns the batch that the producer adds to. It is valid until {@link #publish}. */
  MailboxBatch unpublished() {
    return unpublished;
  }

  /** Returns a receiver for the producer's thread, whose calls are repeated on the consumer's. */
  Receiver receiverFor(Recipient recipient, Consumer<Disconnect> onClosed) {
    return new Receiver() {
      @Override
      public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
        unpublished.add(recipient, bytes, offset, length, arrivalNanos);
      }

      @Override
      public void closed(Disconnect why) {
        unpublished.addEvent(() -> onClosed.accept(why));
      }
    };
  }

  /**
   * Hands the batch to the consumer, and returns whether the consumer had nothing waiting before.
   */
  boolean publish(int maxCost) {
    if (unpublished.isEmpty()) {
      return false;
    }
    synchronized (this) {
      boolean first = published.isEmpty();
      if (first) {
        MailboxBatch empty = published;
        published = unpublished;
        unpublished = empty;
      } else {
        unpublished.moveTo(published);
      }
      if (published.cost() > maxCost) {
        published.trim(maxCost / 2, onDrop); // Trimming to half keeps it rare.
      }
      return first;
    }
  }

  /** Delivers what was published before this call, on the consumer's thread. */
  void deliver() {
    taken.deliver(); // The last batch is unfinished if a recipient threw.
    synchronized (this) {
      assert taken.isEmpty();
      MailboxBatch empty = taken;
      taken = published;
      published = empty;
    }
    taken.deliver();
  }
}
