package dev.netcode.replication;

import dev.netcode.acks.DeliveryListener;
import dev.netcode.bits.BitWriter;
import java.util.ArrayDeque;

/**
 * The events that one client has yet to acknowledge. Each goes in two snapshots in a row, because a
 * resend after a loss would miss its moment on screen, and again if both are lost.
 */
final class EventOutbox implements DeliveryListener {
  /** Beyond this many, which takes an outage or a stall, the oldest are dropped and counted. */
  static final int MAX_PENDING = 1024;

  // An upper bound on what is written beside an event's own bytes.
  private static final int FRAMING_BYTES = 48;
  private static final long NONE = -1;

  private final ArrayDeque<Pending> queue = new ArrayDeque<>();
  private long firstNumber;
  long dropped;

  void add(WorldEvent event, boolean predicted) {
    if (queue.size() == MAX_PENDING) {
      queue.removeFirst();
      firstNumber++;
      dropped++;
      trim();
    }
    queue.addLast(new Pending(event, predicted));
  }

  void write(BitWriter out, long sequence, long tick, int maxBytes) {
    int limit = out.byteCount() + maxBytes - FRAMING_BYTES;
    if (queue.isEmpty()) {
      out.writeUnsigned(0);
      return;
    }
    out.writeUnsigned(queue.size());
    out.writeUnsigned(firstNumber);
    int skipped = 0;
    for (Pending pending : queue) {
      WorldEvent event = pending.event;
      if (!pending.isDue() || out.byteCount() + event.bytes.length > limit) {
        skipped++;
        continue;
      }
      out.writeFlag(true);
      out.writeUnsigned(skipped);
      skipped = 0;
      out.writeFlag(pending.predicted);
      out.writeUnsigned(tick - event.tick);
      out.writeUnsigned(event.entity.id().value());
      out.writeUnsigned(event.entity.id().value() - event.entity.lineage().origin());
      out.writeUnsigned(event.bytes.length);
      out.writeBytes(event.bytes, 0, event.bytes.length);
      pending.sentIn(sequence);
    }
    out.writeFlag(false);
  }

  @Override
  public void delivered(long sequence) {
    if (!queue.isEmpty()) {
      for (Pending pending : queue) {
        pending.acknowledged |= pending.resolve(sequence);
      }
      trim();
    }
  }

  @Override
  public void lost(long sequence) {
    if (!queue.isEmpty()) {
      for (Pending pending : queue) {
        pending.resolve(sequence);
      }
    }
  }

  private void trim() {
    while (!queue.isEmpty() && queue.peekFirst().acknowledged) {
      queue.removeFirst();
      firstNumber++;
    }
  }

  private static final class Pending {
    final WorldEvent event;
    final boolean predicted;
    boolean acknowledged;
    private int sends;
    private long newerSequence = NONE;
    private long olderSequence = NONE;

    Pending(WorldEvent event, boolean predicted) {
      this.event = event;
      this.predicted = predicted;
    }

    boolean isDue() {
      return !acknowledged && (sends < 2 || (newerSequence == NONE && olderSequence == NONE));
    }

    void sentIn(long sequence) {
      sends++;
      olderSequence = newerSequence;
      newerSequence = sequence;
    }

    /** Says whether that datagram carried it. */
    boolean resolve(long sequence) {
      boolean carried = sequence == newerSequence || sequence == olderSequence;
      newerSequence = sequence == newerSequence ? NONE : newerSequence;
      olderSequence = sequence == olderSequence ? NONE : olderSequence;
      return carried;
    }
  }
}
