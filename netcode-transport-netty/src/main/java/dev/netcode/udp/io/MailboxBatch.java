package dev.netcode.udp.io;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** A list of datagrams and events, in flat arrays that are reused. Not thread-safe. */
final class MailboxBatch {
  /**
   * A batch's cost is its bytes plus this for each entry, so a bound on cost also bounds entries.
   */
  static final int ENTRY_COST = 256;

  private static final int RETAINED_BYTES = 256 * 1024;

  /** A {@link Recipient} for a datagram, or a {@link Runnable} for an event. */
  private @Nullable Object[] targets = new Object[4];

  private int[] ends = new int[4];
  private long[] times = new long[4];
  private byte[] bytes = new byte[256];
  private int size;
  private int delivered;

  boolean isEmpty() {
    return size == 0;
  }

  int cost() {
    return start(size) + size * ENTRY_COST;
  }

  void add(Recipient recipient, byte[] source, int offset, int length, long nanos) {
    append(recipient, source, offset, length, nanos);
  }

  void addEvent(Runnable event) {
    append(event, bytes, 0, 0, 0);
  }

  void moveTo(MailboxBatch other) {
    for (int i = 0; i < size; i++) {
      other.append(targets[i], bytes, start(i), ends[i] - start(i), times[i]);
    }
    clear();
  }

  /** Delivers everything. If a target throws, the next call goes on after it. */
  void deliver() {
    while (delivered < size) {
      int i = delivered++;
      if (targets[i] instanceof Recipient recipient) {
        recipient.deliver(bytes, start(i), ends[i] - start(i), times[i]);
      } else if (targets[i] instanceof Runnable event) {
        event.run();
      }
    }
    clear();
  }

  /** Keeps every event, and each recipient's newest datagrams within an equal share of the cost. */
  void trim(int totalCost, Runnable onDrop) {
    assert delivered == 0 : "a batch that is being delivered cannot be trimmed";
    IdentityHashMap<Recipient, int[]> costs = new IdentityHashMap<>();
    int[] costFromHere = new int[size];
    for (int i = size - 1; i >= 0; i--) {
      if (targets[i] instanceof Recipient recipient) {
        int[] cost = costs.computeIfAbsent(recipient, unused -> new int[1]);
        cost[0] += ends[i] - start(i) + ENTRY_COST;
        costFromHere[i] = cost[0];
      }
    }
    int share = totalCost / Math.max(1, costs.size());
    int before = size;
    int start = 0;
    size = 0;
    for (int i = 0; i < before; i++) {
      int end = ends[i];
      if (costFromHere[i] <= share) {
        append(targets[i], bytes, start, end - start, times[i]);
      } else {
        onDrop.run();
      }
      start = end;
    }
    Arrays.fill(targets, size, before, null);
  }

  private void append(@Nullable Object target, byte[] source, int offset, int length, long nanos) {
    int start = start(size);
    if (size == targets.length) {
      resizeEntries(2 * size);
    }
    if (start + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, start + length));
    }
    System.arraycopy(source, offset, bytes, start, length);
    targets[size] = target;
    times[size] = nanos;
    ends[size++] = start + length;
  }

  private void clear() {
    Arrays.fill(targets, 0, size, null);
    if (size > 0 && bytes.length > RETAINED_BYTES && start(size) < bytes.length / 8) {
      bytes = new byte[bytes.length / 2]; // Frees the memory that a stall needed.
      resizeEntries(Math.max(4, targets.length / 2));
    }
    size = 0;
    delivered = 0;
  }

  private void resizeEntries(int capacity) {
    targets = Arrays.copyOf(targets, capacity);
    ends = Arrays.copyOf(ends, capacity);
    times = Arrays.copyOf(times, capacity);
  }

  private int start(int index) {
    return index == 0 ? 0 : ends[index - 1];
  }
}
