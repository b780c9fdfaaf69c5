package dev.netcode.input;

import java.util.ArrayList;
import java.util.List;

/**
 * A bounded queue of rows that carry a press, each with its serial number and the tick that it is
 * meant for. It reuses its entries, and so allocates only when it is longer than ever before.
 */
final class PressQueue {
  private static final class QueuedPress {
    final long[] row;
    long tick;
    long serial;

    QueuedPress(int width) {
      row = new long[width];
    }
  }

  private final InputRows<?> rows;
  private final int capacity;
  // The queued presses come first, and spare entries follow.
  private final List<QueuedPress> entries = new ArrayList<>();
  private int size;

  PressQueue(InputRows<?> rows, int capacity) {
    this.rows = rows;
    this.capacity = capacity;
  }

  int size() {
    return size;
  }

  boolean isFull() {
    return size == capacity;
  }

  long[] row(int index) {
    return entries.get(index).row;
  }

  long tick(int index) {
    return entries.get(index).tick;
  }

  long serial(int index) {
    return entries.get(index).serial;
  }

  /** Adds a copy of a row. */
  void add(long[] row, long tick, long serial) {
    assert !isFull();
    if (size == entries.size()) {
      entries.add(new QueuedPress(row.length));
    }
    QueuedPress entry = entries.get(size++);
    InputRows.copy(row, entry.row);
    entry.tick = tick;
    entry.serial = serial;
  }

  void removeFirst() {
    assert size > 0;
    entries.add(entries.remove(0));
    size--;
  }

  /** After the clock jumps back to a tick, moves presses at or after it to the tick before it. */
  void moveBefore(long reusedTick) {
    for (int index = 0; index < size; index++) {
      long move = Math.min(0, reusedTick - 1 - tick(index));
      rows.moveBy(row(index), move);
      entries.get(index).tick += move;
    }
  }
}
