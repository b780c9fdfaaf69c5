package dev.netcode.history;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A value for each of the newest consecutive ticks. Every operation but clearing is O(1). */
public final class TickRing<T> {
  private final @Nullable Object[] slots;
  private final int capacity;
  private long newest;
  private int size;

  public TickRing(int capacity) {
    this.capacity = capacity;
    slots = new Object[Integer.highestOneBit(2 * capacity - 1)];
  }

  /**
   * Makes a tick the newest. Later ticks are forgotten, and so are earlier ones if there is a gap
   * before this one.
   */
  public void put(long tick, T value) {
    size = has(tick - 1) ? (int) Math.min(capacity, size + tick - newest) : 1;
    newest = tick;
    slots[slot(tick)] = value;
  }

  public boolean has(long tick) {
    return tick <= newest && newest - tick < size;
  }

  @SuppressWarnings("unchecked") // Only put() writes the slots.
  public @Nullable T get(long tick) {
    return has(tick) ? (T) slots[slot(tick)] : null;
  }

  public boolean isFull() {
    return size == capacity;
  }

  public void clear() {
    size = 0;
    Arrays.fill(slots, null);
  }

  private int slot(long tick) {
    return (int) tick & (slots.length - 1);
  }
}
