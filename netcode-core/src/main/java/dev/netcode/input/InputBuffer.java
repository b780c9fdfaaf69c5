package dev.netcode.input;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import java.util.Arrays;

/** Reads a client's packets, and holds its inputs and presses until their ticks. */
final class InputBuffer {
  private static final long NONE = Long.MIN_VALUE;
  // What a slot holds, in order.
  private static final int TICK = 0;
  private static final int EPOCH = 1;
  private static final int ARRIVAL = 2;
  private static final int ROW = 3;

  private static final int FIRST_SLOT_COUNT = 8;

  final PressQueue presses;
  private final InputFormat wire;
  // One array, and no longer than the client's lead needs, since a busy server finds each client's
  // slots out of the cache.
  private long[] slots = {};
  private int slotCount;
  private final int slotSize;
  private final long[] newestRow;
  private final long[] row;
  private long epoch;
  private long epochHeardTick;
  private long newestTick = NONE;
  // Every tick up to this one is either held or past.
  private long completeTick = NONE;
  private long firstTick = Long.MAX_VALUE;
  private long pressSerial;
  private long dropped;

  InputBuffer(SharedInputState<?> rules) {
    wire = rules.wire;
    presses = new PressQueue(rules.rows, wire.windowTicks);
    slotSize = ROW + rules.rows.width();
    resize(FIRST_SLOT_COUNT);
    newestRow = rules.newestRow;
    row = rules.scratchRow;
  }

  /** Reads a section, and returns whether it held the newest input so far, and too late. */
  boolean read(BitReader in, double arrivalTick, long lastTick, InputAcknowledgement feedback) {
    if (!in.readFlag()) {
      return false;
    }
    long itsEpoch =
        InputFormat.widen(in.read(InputFormat.EPOCH_BITS), InputFormat.EPOCH_BITS, epoch);
    long tick = InputFormat.widen(in.read(wire.tickBits), wire.tickBits, lastTick);
    Arrays.fill(newestRow, 0);
    wire.readRow(in, newestRow);
    boolean farOff = Math.abs(tick - lastTick) > wire.windowTicks;
    // An epoch that seems old is a straggler, unless the number wrapped while nothing came through.
    boolean stale = itsEpoch < epoch && !isEpochSilent(lastTick);
    if (farOff || stale) {
      readPresses(in, tick, lastTick, false, feedback);
      in.skip(in.readUnsigned(InputFormat.MAX_SECTION_BITS));
      dropped++;
      if (!stale) {
        // This is how a client learns that its clock is far off.
        feedback.arrived(itsEpoch, tick, tick - arrivalTick);
      }
      return false;
    }
    if (itsEpoch != epoch) {
      startEpoch(itsEpoch, tick);
    }
    epochHeardTick = lastTick;
    readPresses(in, tick, lastTick, true, feedback);
    readRows(in, tick, arrivalTick, lastTick);
    if (tick <= newestTick) {
      return false;
    }
    // The least early of the new ticks, even if the client no longer sends it: loss must show.
    long oldestNew = newestTick == NONE ? tick : newestTick + 1;
    feedback.arrived(epoch, oldestNew, oldestNew - arrivalTick);
    newestTick = tick;
    firstTick = Math.min(firstTick, tick);
    return tick <= lastTick;
  }

  /** Returns the newest row of the section just read. */
  long[] newestRow() {
    return newestRow;
  }

  /** Returns whether the client had begun to send inputs by this tick. */
  boolean expects(long tick) {
    return tick >= firstTick;
  }

  boolean holds(long tick) {
    return slots[slot(tick) + TICK] == tick;
  }

  /** Returns the row of a tick that is held. It is valid until any inbox is next used. */
  long[] row(long tick) {
    System.arraycopy(slots, slot(tick) + ROW, row, 0, row.length);
    return row;
  }

  double arrivalTick(long tick) {
    return Double.longBitsToDouble(slots[slot(tick) + ARRIVAL]);
  }

  /** Returns the newest tick that an input has come for. */
  long newestTick() {
    return newestTick;
  }

  /** Returns the serial up to which every press has happened or never will. */
  long settledPress() {
    return presses.size() == 0 ? pressSerial : presses.serial(0) - 1;
  }

  long dropped() {
    return dropped;
  }

  private boolean isEpochSilent(long lastTick) {
    return newestTick == NONE || lastTick - epochHeardTick > wire.latePressTicks;
  }

  private void startEpoch(long newEpoch, long tick) {
    epoch = newEpoch;
    newestTick = NONE;
    completeTick = NONE;
    presses.moveBefore(tick);
    for (int slot = 0; slot < slots.length; slot += slotSize) {
      if (slots[slot + TICK] >= tick) {
        slots[slot + TICK] = NONE;
      }
    }
  }

  private void readPresses(
      BitReader in, long tick, long lastTick, boolean keep, InputAcknowledgement feedback) {
    int count = in.readUnsigned(InputFormat.MAX_PRESSES);
    if (count == 0) {
      return;
    }
    long serial =
        InputFormat.widen(in.read(InputFormat.SERIAL_BITS), InputFormat.SERIAL_BITS, pressSerial);
    InputRows.copy(newestRow, row);
    for (int index = 0; index < count; index++, serial++) {
      long pressTick = tick - in.readUnsigned(InputFormat.MAX_PRESS_AGE_TICKS);
      wire.readRow(in, row);
      if (keep && serial > pressSerial) {
        pressSerial = serial;
        if (lastTick - pressTick > wire.latePressTicks || presses.isFull()) {
          dropped++;
        } else {
          presses.add(row, pressTick, serial);
        }
      }
    }
    feedback.hasPressSerial = true;
    feedback.pressSerial = pressSerial;
  }

  private void readRows(BitReader in, long newest, double arrivalTick, long lastTick) {
    int olderBits = in.readUnsigned(InputFormat.MAX_SECTION_BITS);
    int bitsAfter = in.remainingBits() - olderBits;
    while (newest - lastTick > slotCount) {
      resize(2 * slotCount);
    }
    completeTick = Math.max(completeTick, lastTick);
    if (newest > completeTick) {
      store(newestRow, newest, arrivalTick);
      InputRows.copy(newestRow, row);
    }
    for (long tick = newest - 1; tick > completeTick && in.remainingBits() > bitsAfter; tick--) {
      wire.readRow(in, row);
      store(row, tick, arrivalTick);
    }
    if (in.remainingBits() < bitsAfter) {
      throw new MalformedException("inputs run past their stated length");
    }
    in.skip(in.remainingBits() - bitsAfter);
    while (isCurrent(completeTick + 1)) {
      completeTick++;
    }
  }

  private void store(long[] source, long tick, double arrivalTick) {
    if (!isCurrent(tick)) {
      int slot = slot(tick);
      slots[slot + TICK] = tick;
      slots[slot + EPOCH] = epoch;
      slots[slot + ARRIVAL] = Double.doubleToRawLongBits(arrivalTick);
      System.arraycopy(source, 0, slots, slot + ROW, source.length);
    }
  }

  private boolean isCurrent(long tick) {
    return holds(tick) && slots[slot(tick) + EPOCH] == epoch;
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
