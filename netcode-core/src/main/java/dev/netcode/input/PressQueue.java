package dev.netcode.input;

/**
 * A bounded queue of rows that carry a press, each with its serial number and the tick that it is
 * meant for.
 */
final class PressQueue {
  private final InputRows<?> format;
  private final int capacity;
  private long[][] rows = {};
  private long[] ticks = {};
  private long[] serials = {};
  private int head;
  private int size;

  PressQueue(InputRows<?> format, int capacity) {
    this.format = format;
    this.capacity = capacity;
  }

  int size() {
    return size;
  }

  boolean isFull() {
    return size == capacity;
  }

  long[] row(int index) {
    return rows[slot(index)];
  }

  long tick(int index) {
    return ticks[slot(index)];
  }

  long serial(int index) {
    return serials[slot(index)];
  }

  /** Adds a copy of a row to a queue that is not full. */
  void add(long[] row, long tick, long serial) {
    if (size == ticks.length) {
      grow();
    }
    InputRows.copy(row, row(size));
    serials[slot(size)] = serial;
    ticks[slot(size++)] = tick;
  }

  void removeFirst() {
    head = slot(1);
    size--;
  }

  /** Moves the presses of ticks that are about to be reused to just before the first of them. */
  void moveBefore(long reusedTick) {
    for (int index = 0; index < size; index++) {
      long move = Math.min(0, reusedTick - 1 - tick(index));
      format.moveBy(row(index), move);
      ticks[slot(index)] += move;
    }
  }

  private void grow() {
    long[][] moreRows = new long[Math.min(2 * size + 2, capacity)][format.width()];
    long[] moreTicks = new long[moreRows.length];
    long[] moreSerials = new long[moreRows.length];
    for (int index = 0; index < size; index++) {
      moreRows[index] = row(index);
      moreTicks[index] = tick(index);
      moreSerials[index] = serial(index);
    }
    rows = moreRows;
    ticks = moreTicks;
    serials = moreSerials;
    head = 0;
  }

  private int slot(int index) {
    return (head + index) % ticks.length;
  }
}
