package dev.netcode.udp.io;

import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import java.util.Objects;

/** Queues what the game's thread sends, and hands it to the I/O thread at each flush. */
final class SendQueue {
  /** The queue flushes itself once its {@linkplain MailboxBatch#cost cost} passes this. */
  private static final int AUTO_FLUSH_COST = 512 * 1024;

  private final Mailbox mailbox;
  private final EndpointDriver driver;
  private final Runnable delivery;
  private final int maxCost;

  SendQueue(EndpointDriver driver, Drops drops, int maxCost) {
    this.driver = driver;
    this.maxCost = maxCost;
    mailbox = new Mailbox(drops, Drop.SEND_QUEUE_FULL);
    delivery = driver.yieldingToReads(mailbox::deliver);
  }

  static void checkPayload(byte[] payload, int length, int maxBytes) {
    Objects.checkFromIndexSize(0, length, payload.length);
    if (length > maxBytes) {
      throw new IllegalArgumentException(
          "A datagram holds at most " + maxBytes + " bytes, not " + length);
    }
  }

  void send(Recipient session, byte[] payload, int length) {
    mailbox.unpublished().add(session, payload, 0, length, 0);
    if (mailbox.unpublished().cost() > AUTO_FLUSH_COST) {
      flush();
    }
  }

  /** Runs an action on the I/O thread now, after everything sent so far. */
  void run(Runnable action) {
    mailbox.unpublished().addEvent(action);
    flush();
  }

  void flush() {
    if (mailbox.publish(maxCost)) {
      driver.execute(delivery);
    }
  }
}
