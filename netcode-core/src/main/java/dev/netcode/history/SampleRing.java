package dev.netcode.history;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows of integers that a client holds for one entity, oldest first. It keeps those of the last
 * {@link #SPAN} snapshots and a few older ones, and grows only as far as they need.
 */
public final class SampleRing {
  /** How many snapshots both ends remember: one for each bit of a {@code long}. */
  public static final int SPAN = Long.SIZE;

  // Up to three extrapolations can still be fading out after a long gap in the snapshots, and each
  // needs three rows from before its gap.
  private static final int OLDER_ROWS = 9;
  private static final int FLAG_BITS = 2;
  private static final int IMPLIED = 1;
  private static final int HALTED = 2;

  private final int width;
  private long[] rows;
  // For each row: its snapshot number, shifted left, and its flags.
  private long[] labels = new long[2];

  // What the row coder keeps with each row. It is null until any row has something.
  private @Nullable Object @Nullable [] notes;
  private int head;
  private int size;
  private int version;
  private long newest = -1;

  // The newest rows, this many, were sent in consecutive snapshots. They are found without reading
  // their labels, which saves most of the cache misses of a lookup.
  private int unbroken;

  public SampleRing(int width) {
    this.width = width;
    rows = new long[labels.length * width];
  }

  public int size() {
    return size;
  }

  /** Returns a number that changes whenever a row is stored. */
  public int version() {
    return version;
  }

  /** Says whether it is known, without a search, that each snapshot in a range has a sent row. */
  public boolean wasSentInAll(long from, long to) {
    return from > newest - unbroken && to <= newest;
  }

  /** Returns the array that offsets refer to, until the next store. */
  public long[] rows() {
    return rows;
  }

  public int offset(int index) {
    return slot(index) * width;
  }

  public long snapshot(int index) {
    int age = size - 1 - index;
    return age < unbroken ? newest - age : labels[slot(index)] >> FLAG_BITS;
  }

  /** Says whether a row was not sent, but is known to equal the row before it. */
  public boolean isImplied(int index) {
    return index < size - unbroken && (labels[slot(index)] & IMPLIED) != 0;
  }

  /** Says whether the server flagged the entity as unchanged in this snapshot or the one before. */
  public boolean isHalted(int index) {
    return (labels[slot(index)] & HALTED) != 0;
  }

  /** Returns the index of the newest row at or before a snapshot, or -1. */
  public int floor(long snapshot) {
    if (snapshot >= newest || size == 0) {
      return size - 1;
    }
    if (snapshot > newest - unbroken) {
      return size - 1 - (int) (newest - snapshot);
    }
    // This guess is exact if no snapshot since is missing, and too low otherwise.
    int index = size - 1 - (int) Math.min(newest - snapshot, size);
    while (snapshot(index + 1) <= snapshot) {
      index++;
    }
    return index;
  }

  /** Returns the offset of the row that was sent in exactly this snapshot, or -1. */
  public int offsetSentIn(long snapshot) {
    if (wasSentInAll(snapshot, snapshot)) {
      return offset(size - 1 - (int) (newest - snapshot));
    }
    int index = snapshot > newest ? -1 : floor(snapshot);
    return index >= 0 && snapshot(index) == snapshot && !isImplied(index) ? offset(index) : -1;
  }

  /**
   * Returns what was kept with the row of a snapshot, which must be held. An implied row has
   * nothing.
   */
  public @Nullable Object note(long snapshot) {
    return notes == null || isImplied(floor(snapshot)) ? null : notes[slot(floor(snapshot))];
  }

  /** Keeps something with the row that was just stored for a snapshot. */
  public void setNote(long snapshot, @Nullable Object note) {
    notes = notes == null && note != null ? new Object[labels.length] : notes;
    if (notes != null) {
      notes[slot(floor(snapshot))] = note;
    }
  }

  /** Stores a row that was sent. */
  public void put(long snapshot, long[] source, int offset, boolean halted) {
    store(snapshot << FLAG_BITS | (halted ? HALTED : 0), source, offset);
  }

  /**
   * Records that the entity was still unchanged at a snapshot. Returns false if there is no row at
   * or before it.
   */
  public boolean imply(long snapshot) {
    int index = floor(snapshot);
    if (index >= 0 && snapshot(index) != snapshot) {
      long[] row = Arrays.copyOfRange(rows, offset(index), offset(index) + width);
      store(snapshot << FLAG_BITS | IMPLIED | HALTED, row, 0);
    }
    return index >= 0;
  }

  /** Takes back the row that was sent in a snapshot, unless there is no other. */
  public void retract(long snapshot) {
    if (size < 2 || offsetSentIn(snapshot) < 0) {
      return;
    }
    for (int index = floor(snapshot); index < size - 1; index++) {
      move(index + 1, index);
    }
    size--;
    unbroken = 0;
    newest = snapshot(size - 1);
    version++;
  }

  private void store(long label, long[] source, int from) {
    long snapshot = label >> FLAG_BITS;
    while (size > OLDER_ROWS && snapshot(OLDER_ROWS) <= Math.max(snapshot, newest) - SPAN) {
      head = slot(1);
      size--;
    }
    unbroken = Math.min(unbroken, size);
    int index = floor(snapshot);
    if (index < 0 || snapshot(index) != snapshot) {
      openSlot(++index);
    }
    if ((label & IMPLIED) != 0) {
      unbroken = snapshot > newest ? 0 : unbroken;
    } else if (snapshot > newest) {
      unbroken = snapshot == newest + 1 ? unbroken + 1 : 1;
    }
    newest = Math.max(newest, snapshot);
    labels[slot(index)] = label;
    System.arraycopy(source, from, rows, offset(index), width);
    version++;
  }

  private void openSlot(int index) {
    if (size == labels.length) {
      int capacity = size < SPAN / 2 ? 2 * size : Math.max(size + 1, SPAN + OLDER_ROWS + 1);
      long[] moreRows = new long[capacity * width];
      long[] moreLabels = new long[capacity];
      @Nullable Object[] moreNotes = notes == null ? null : new Object[capacity];
      for (int old = 0; old < size; old++) {
        moreLabels[old] = labels[slot(old)];
        if (notes != null && moreNotes != null) {
          moreNotes[old] = notes[slot(old)];
        }
        System.arraycopy(rows, offset(old), moreRows, old * width, width);
      }
      rows = moreRows;
      labels = moreLabels;
      notes = moreNotes;
      head = 0;
    }
    for (int later = size++; later > index; later--) {
      move(later - 1, later);
    }
  }

  private void move(int from, int to) {
    labels[slot(to)] = labels[slot(from)];
    if (notes != null) {
      notes[slot(to)] = notes[slot(from)];
    }
    System.arraycopy(rows, offset(from), rows, offset(to), width);
  }

  private int slot(int index) {
    assert index >= 0 && index <= size;
    int slot = head + index;
    return slot < labels.length ? slot : slot - labels.length;
  }
}
