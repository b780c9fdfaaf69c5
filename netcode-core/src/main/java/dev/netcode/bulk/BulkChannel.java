package dev.netcode.bulk;

import dev.netcode.acks.DeliveryListener;
import dev.netcode.messaging.MessageChannel;
import dev.netcode.messaging.ReliableStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells one connection's {@link BulkSender senders} what has arrived, and lets them stream in turn.
 */
public final class BulkChannel implements DeliveryListener {
  // A change is chosen when its turn comes, so a short queue keeps what is sent fresh.
  private static final int MAX_STREAMED_BYTES = 32 * 1024;

  private final Map<Long, List<Runnable>> onDeliveryBySequence = new HashMap<>();
  private final ArrayDeque<BulkSender> queue = new ArrayDeque<>();

  // These take their first turn ahead of the queue. Otherwise a player who spawns among many large
  // entities could not move until all of those had been streamed.
  private final ArrayDeque<BulkSender> urgent = new ArrayDeque<>();
  private final ArrayDeque<Streamed> unoffered = new ArrayDeque<>();
  private final ArrayDeque<Streamed> offered = new ArrayDeque<>();
  private int streamedBytes;
  private long sequence;

  /** Names the datagram into which senders now write. */
  public void beginDatagram(long newSequence) {
    sequence = newSequence;
  }

  /** Says whether an entity that the client should predict still waits for a streamed field. */
  public boolean delaysPrediction() {
    return delaysPrediction(urgent) || delaysPrediction(queue);
  }

  private static boolean delaysPrediction(ArrayDeque<BulkSender> senders) {
    return !senders.isEmpty() && senders.stream().anyMatch(BulkSender::delaysPrediction);
  }

  /** Notes the streamed changes that have arrived. Call it before a snapshot is planned. */
  public void collect(MessageChannel messages) {
    while (!offered.isEmpty()
        && messages.isDelivered(ReliableStream.CONTROL, offered.getFirst().count)) {
      Streamed done = offered.removeFirst();
      streamedBytes -= done.bytes.length;
      done.onDelivery.run();
    }
  }

  /** Queues the changes that a snapshot had no room for. */
  public void flush(MessageChannel messages, long snapshot) {
    for (int left = urgent.size() + queue.size();
        left > 0 && streamedBytes < MAX_STREAMED_BYTES;
        left--) {
      BulkSender sender = (urgent.isEmpty() ? queue : urgent).removeFirst();
      sender.queued = sender.owes();
      if (sender.queued) {
        sender.stream(snapshot);
        queue.addLast(sender);
      }
    }
    while (!unoffered.isEmpty()) {
      Streamed next = unoffered.removeFirst();
      messages.offer(ReliableStream.CONTROL, next.bytes);
      next.count = messages.offeredCount(ReliableStream.CONTROL);
      offered.addLast(next);
    }
  }

  void enqueue(BulkSender sender) {
    if (!sender.queued) {
      sender.queued = true;
      if (sender.isControlled()) {
        urgent.addFirst(sender);
      } else {
        (sender.delaysPrediction() ? urgent : queue).addLast(sender);
      }
    }
  }

  void stream(byte[] message, Runnable onDelivery) {
    streamedBytes += message.length;
    unoffered.addLast(new Streamed(message, onDelivery));
  }

  /** Runs an action if the present datagram is acknowledged. */
  void onDelivery(Runnable action) {
    onDeliveryBySequence.computeIfAbsent(sequence, unused -> new ArrayList<>()).add(action);
  }

  @Override
  public void delivered(long datagram) {
    List<Runnable> actions =
        onDeliveryBySequence.isEmpty() ? null : onDeliveryBySequence.remove(datagram);
    if (actions != null) {
      actions.forEach(Runnable::run);
    }
  }

  @Override
  public void lost(long datagram) {
    if (!onDeliveryBySequence.isEmpty()) {
      onDeliveryBySequence.remove(datagram);
    }
  }

  private static final class Streamed {
    final byte[] bytes;
    final Runnable onDelivery;

    // How many messages the stream had taken, this one included.
    long count;

    Streamed(byte[] bytes, Runnable onDelivery) {
      this.bytes = bytes;
      this.onDelivery = onDelivery;
    }
  }
}
