package dev.netcode.acks;

import java.util.Arrays;

/**
 * What is noted of each recent datagram. It grows only as far as the link needs, because a busy
 * server finds each connection out of the cache, and pays for every page that it spans.
 */
final class SentDatagramRing {
  private static final int FIRST_CAPACITY = 64;

  // What a slot holds, in order.
  private static final int TIME = 0;
  private static final int UNRESOLVED = 1;
  private static final int SPENT = 2;
  private static final int SLOT_SIZE = 3;

  private int[] slots = new int[FIRST_CAPACITY * SLOT_SIZE];
  private int capacity = FIRST_CAPACITY;
  private long oldest;

  /** Says whether a datagram that was sent is still noted. */
  boolean holds(long sequence) {
    return sequence >= oldest;
  }

  /** Adds the next datagram, and keeps those from an older one on as far as the window allows. */
  void add(long sequence, int time, long oldestNeeded) {
    if (sequence - oldestNeeded >= capacity && capacity < Acks.WINDOW) {
      // Each slot then has a copy in both places that its sequence may map to.
      slots = Arrays.copyOf(slots, 2 * slots.length);
      System.arraycopy(slots, 0, slots, slots.length / 2, slots.length / 2);
      capacity *= 2;
    }
    oldest = Math.max(oldest, sequence + 1 - capacity);
    slots[slot(sequence) + TIME] = time;
    slots[slot(sequence) + UNRESOLVED] = 1;
  }

  int time(long sequence) {
    return slots[slot(sequence) + TIME];
  }

  boolean isUnresolved(long sequence) {
    return slots[slot(sequence) + UNRESOLVED] != 0;
  }

  void resolve(long sequence) {
    slots[slot(sequence) + UNRESOLVED] = 0;
  }

  /** Returns the bytes spent up to and including a datagram. Only differences are meaningful. */
  int spentThrough(long sequence) {
    return slots[slot(sequence) + SPENT];
  }

  void setSpentThrough(long sequence, int bytes) {
    slots[slot(sequence) + SPENT] = bytes;
  }

  private int slot(long sequence) {
    return ((int) sequence & (capacity - 1)) * SLOT_SIZE;
  }
}
