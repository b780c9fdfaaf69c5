package dev.netcode.replication;

import dev.netcode.acks.Acks;
import java.util.Arrays;

/**
 * Maps each datagram in flight to the part of a snapshot that it carries. It grows only as far as
 * the link needs.
 */
final class PartsInFlight {
  private static final long EMPTY = -1;

  // The part times the window, plus the sequence's place in the window.
  private long[] slots = emptySlots(16);

  void put(long sequence, long carried) {
    // No two unresolved datagrams are a whole window apart.
    while (slots[slot(sequence)] != EMPTY && slots.length < Acks.WINDOW) {
      long[] old = slots;
      slots = emptySlots(2 * old.length);
      Arrays.stream(old).filter(part -> part != EMPTY).forEach(part -> slots[slot(part)] = part);
    }
    slots[slot(sequence)] = carried * Acks.WINDOW + sequence % Acks.WINDOW;
  }

  /** Forgets a datagram, and returns its part or {@link SnapshotDeliveryLog#NEVER}. */
  long take(long sequence) {
    long part = slots[slot(sequence)];
    if (part == EMPTY || part % Acks.WINDOW != sequence % Acks.WINDOW) {
      return SnapshotDeliveryLog.NEVER;
    }
    slots[slot(sequence)] = EMPTY;
    return part / Acks.WINDOW;
  }

  private int slot(long sequence) {
    return (int) sequence & (slots.length - 1);
  }

  private static long[] emptySlots(int count) {
    long[] slots = new long[count];
    Arrays.fill(slots, EMPTY);
    return slots;
  }
}
