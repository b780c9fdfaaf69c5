package dev.netcode.testkit.network;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A drop-tail queue that drains at a fixed or a recorded rate. */
final class Bottleneck {
  static final long FULL = -1;

  private final ArrayDeque<QueuedPacket> queue = new ArrayDeque<>();
  private long queuedBytes;
  private long busyUntilNanos;
  private @Nullable CapacityTrace slotTrace;
  private long slot;
  private int slotUsedBytes;

  /** Returns when the datagram's last byte has crossed, or {@link #FULL}. */
  long enqueue(LinkSettings link, long nowNanos, int bytes) {
    if (link.queueBytes == 0) {
      return nowNanos;
    }
    while (!queue.isEmpty() && queue.getFirst().departureNanos <= nowNanos) {
      queuedBytes -= queue.removeFirst().bytes;
    }
    if (queuedBytes + bytes > link.queueBytes) {
      return FULL;
    }
    long startNanos = Math.max(nowNanos, busyUntilNanos);
    busyUntilNanos =
        link.capacityTrace == null
            ? startNanos + bytes * 8_000_000_000L / link.bitsPerSecond
            : takeSlots(link.capacityTrace, startNanos, bytes);
    queue.addLast(new QueuedPacket(busyUntilNanos, bytes));
    queuedBytes += bytes;
    assert queuedBytes <= link.queueBytes && busyUntilNanos >= nowNanos;
    return busyUntilNanos;
  }

  /** Returns when a datagram of no size would have crossed. */
  long peek(LinkSettings link, long nowNanos) {
    if (link.queueBytes == 0) {
      return nowNanos;
    }
    long startNanos = Math.max(nowNanos, busyUntilNanos);
    CapacityTrace trace = link.capacityTrace;
    return trace == null ? startNanos : trace.timeNanosOf(trace.firstSlotFrom(startNanos));
  }

  private long takeSlots(CapacityTrace trace, long startNanos, int bytes) {
    if (trace != slotTrace || trace.timeNanosOf(slot) < startNanos) {
      slotTrace = trace;
      slot = trace.firstSlotFrom(startNanos);
      slotUsedBytes = 0;
    }
    slotUsedBytes += bytes;
    while (slotUsedBytes > CapacityTrace.SLOT_BYTES) {
      slotUsedBytes -= CapacityTrace.SLOT_BYTES;
      slot++;
    }
    return trace.timeNanosOf(slot);
  }

  private record QueuedPacket(long departureNanos, int bytes) {}
}
