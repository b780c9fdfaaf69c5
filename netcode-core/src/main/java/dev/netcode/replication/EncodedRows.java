package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import java.util.Arrays;

/**
 * The encodings of one entity in the present snapshot. Each has a slot, and a key that names its
 * codebooks and baselines.
 */
final class EncodedRows {
  static final int ABSENT = -1;

  // Beyond this many encodings the last one is overwritten.
  private static final int MAX_SLOTS = 16;
  private static final int STRIDE = 3;
  private static final int BIT_COUNT = 1;
  private static final int WORD = 2;
  private static final long[] NO_SLOTS = {};
  private static final byte[] NO_BYTES = {};
  private static final byte[][] NO_LONG_ROWS = {};

  private long snapshot = SnapshotDeliveryLog.NEVER;
  private int size;
  // For each slot: the key, the number of bits, and the bits themselves if they fit a word.
  private long[] slots = NO_SLOTS;
  private byte[][] longRows = NO_LONG_ROWS;

  static long key(CodebookSet codebooks, int ages) {
    return (long) codebooks.number << Integer.SIZE | Integer.toUnsignedLong(ages);
  }

  /** Returns how many slots are in use in a snapshot. */
  int size(long present) {
    return snapshot == present ? size : 0;
  }

  /** Returns the slot that has a key, or {@link #ABSENT}. The likely slot is tried first. */
  int find(long present, long key, int likelySlot) {
    int used = size(present);
    if (likelySlot < used && slots[STRIDE * likelySlot] == key) {
      return likelySlot;
    }
    for (int slot = 0; slot < used; slot++) {
      if (slots[STRIDE * slot] == key) {
        return slot;
      }
    }
    return ABSENT;
  }

  /** Stores an encoding, and returns its slot. */
  int add(long present, long key, BitWriter source, BitReader scratch) {
    int slot = Math.min(size(present), MAX_SLOTS - 1);
    snapshot = present;
    size = slot + 1;
    if (slots.length < STRIDE * size) {
      slots = Arrays.copyOf(slots, STRIDE * Math.max(1, 2 * slot));
    }
    slots[STRIDE * slot] = key;
    slots[STRIDE * slot + BIT_COUNT] = source.bitCount();
    if (source.bitCount() <= Long.SIZE) {
      slots[STRIDE * slot + WORD] =
          scratch.wrap(source.bytes(), 0, 2 * Long.BYTES).read(source.bitCount());
    } else {
      storeLongRow(slot, source);
    }
    return slot;
  }

  int ages(int slot) {
    return (int) slots[STRIDE * slot];
  }

  boolean uses(int slot, CodebookSet codebooks) {
    return slots[STRIDE * slot] == key(codebooks, ages(slot));
  }

  int bitCount(int slot) {
    return (int) slots[STRIDE * slot + BIT_COUNT];
  }

  /** Returns an encoding of up to 64 bits. */
  long word(int slot) {
    return slots[STRIDE * slot + WORD];
  }

  /** Returns a longer encoding, which is valid until the next {@link #add}. */
  byte[] bytes(int slot) {
    return longRows[slot];
  }

  private void storeLongRow(int slot, BitWriter source) {
    int known = longRows.length;
    if (known <= slot) {
      longRows = Arrays.copyOf(longRows, slot + 1);
      Arrays.fill(longRows, known, slot + 1, NO_BYTES);
    }
    if (longRows[slot].length < source.byteCount()) {
      longRows[slot] = new byte[source.byteCount() + Long.BYTES];
    }
    System.arraycopy(source.bytes(), 0, longRows[slot], 0, source.byteCount());
  }
}
