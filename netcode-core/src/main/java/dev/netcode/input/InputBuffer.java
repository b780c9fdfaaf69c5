package dev.netcode.input;

import java.util.Arrays;

/**
 * A ring of one client's input rows, which wait on the server for their ticks. It is a single array
 * that grows only as far as the client's lead needs, because on a busy server each client's data
 * has left the processor's cache by the time it is used again.
 */
final class InputBuffer {
  private static final long NONE = Long.MIN_VALUE;
  // What a slot holds, in order.
  private static final int TICK = 0;
  private static final int EPOCH = 1;
  private static final int ARRIVAL = 2;
  private static final int ROW = 3;
  private static final int FIRST_SLOT_COUNT = 8;

  private final int slotSize;
  private long[] slots = {};
  private int slotCount;

  InputBuffer(int rowWidth) {
    slotSize = ROW + rowWidth;
    resize(FIRST_SLOT_COUNT);
  }

  boolean holds(long tick) {
    return slots[slot(tick) + TICK] == tick;
  }

  boolean holds(long tick, long epoch) {
    return holds(tick) && slots[slot(tick) + EPOCH] == epoch;
  }

  /** Copies the row of a tick that is held into an array, and returns that array. */
  long[] copyRow(long tick, long[] target) {
    assert holds(tick);
    System.arraycopy(slots, slot(tick) + ROW, target, 0, target.length);
    return target;
  }

  double arrivalTick(long tick) {
    return Double.longBitsToDouble(slots[slot(tick) + ARRIVAL]);
  }

  /** Stores a row, unless its tick already has one from the same epoch. */
  void store(long[] row, long tick, long epoch, double arrivalTick) {
    if (!holds(tick, epoch)) {
      int slot = slot(tick);
      slots[slot + TICK] = tick;
      slots[slot + EPOCH] = epoch;
      slots[slot + ARRIVAL] = Double.doubleToRawLongBits(arrivalTick);
      System.arraycopy(row, 0, slots, slot + ROW, row.length);
    }
  }

  /** Removes the rows of this tick and all later ones. */
  void removeFrom(long tick) {
    for (int slot = 0; slot < slots.length; slot += slotSize) {
      if (slots[slot + TICK] >= tick) {
        slots[slot + TICK] = NONE;
      }
    }
  }

  void ensureCapacity(long ticks) {
    while (ticks > slotCount) {
      resize(2 * slotCount);
    }
  }

  private void resize(int newSlotCount) {
    long[] old = slots;
    slotCount = newSlotCount;
    slots = new long[slotCount * slotSize];
    Arrays.fill(slots, NONE);
    for (int slot = 0; slot < old.length; slot += slotSize) {
      if (old[slot + TICK] != NONE) {
        System.arraycopy(old, slot, slots, slot(old[slot + TICK]), slotSize);
      }
    }
  }

  private int slot(long tick) {
    return ((int) tick & (slotCount - 1)) * slotSize;
  }
}
