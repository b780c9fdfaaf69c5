package dev.netcode.server;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Datagrams and events in order, which one thread collects and another then delivers. It reuses its
 * arrays.
 */
final class DatagramBatch {
  private static final int RETAINED_BYTES = 64 * 1024;

  // A Target for a datagram, or a Runnable for an event.
  private @Nullable Object[] targets = new Object[8];
  private int[] ends = new int[targets.length];
  private long[] times = new long[targets.length];
  private byte[] bytes = new byte[512];
  private int size;
  private int delivered;

  void add(Target receiver, byte[] source, int offset, int length, long nanos) {
    append(receiver, source, offset, length, nanos);
  }

  void addEvent(Runnable event) {
    append(event, bytes, 0, 0, 0);
  }

  /** Delivers everything. If a target throws, the next call goes on after it. */
  void deliver() {
    while (delivered < size) {
      int index = delivered++;
      if (targets[index] instanceof Runnable event) {
        event.run();
      } else if (targets[index] instanceof Target receiver) {
        receiver.take(bytes, start(index), ends[index] - start(index), times[index]);
      }
    }
    // This frees the memory that a stall needed.
    bytes =
        bytes.length > RETAINED_BYTES && start(size) < bytes.length / 8
            ? new byte[bytes.length / 2]
            : bytes;
    Arrays.fill(targets, 0, size, null);
    size = 0;
    delivered = 0;
  }

  private void append(Object target, byte[] source, int offset, int length, long nanos) {
    int start = start(size);
    if (size == targets.length) {
      targets = Arrays.copyOf(targets, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
      times = Arrays.copyOf(times, 2 * size);
    }
    if (start + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, start + length));
    }
    System.arraycopy(source, offset, bytes, start, length);
    targets[size] = target;
    times[size] = nanos;
    ends[size++] = start + length;
  }

  /** Takes a datagram, whose array is valid only during the call. */
  interface Target {
    void take(byte[] bytes, int offset, int length, long nanos);
  }

  private int start(int index) {
    return index == 0 ? 0 : ends[index - 1];
  }
}
