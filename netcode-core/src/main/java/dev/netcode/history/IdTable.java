package dev.netcode.history;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Values in order of a {@code long} key, without boxing. Look-up and removal are O(log n), and so
 * is adding the highest key, which is the usual case because ids only grow.
 */
public final class IdTable<T> {
  private long[] keys = new long[4];
  // Removal leaves a hole, so that removing many values is not quadratic.
  private @Nullable Object[] values = new Object[4];
  private int used;
  private int holes;
  private @Nullable List<T> list;

  public void put(long key, T value) {
    list = null;
    int index = Arrays.binarySearch(keys, 0, used, key);
    if (index >= 0) {
      holes -= values[index] == null ? 1 : 0;
    } else {
      index = ~index;
      if (used == keys.length) {
        keys = Arrays.copyOf(keys, 2 * used);
        values = Arrays.copyOf(values, 2 * used);
      }
      System.arraycopy(keys, index, keys, index + 1, used - index);
      System.arraycopy(values, index, values, index + 1, used - index);
      used++;
    }
    keys[index] = key;
    values[index] = value;
  }

  public @Nullable T get(long key) {
    int index = Arrays.binarySearch(keys, 0, used, key);
    return index < 0 ? null : value(index);
  }

  /** Removes the key if it maps to this very value, and says whether it did. */
  public boolean remove(long key, T value) {
    int index = Arrays.binarySearch(keys, 0, used, key);
    if (index < 0 || values[index] != value) {
      return false;
    }
    list = null;
    values[index] = null;
    if (++holes > used / 2) {
      closeHoles();
    }
    return true;
  }

  public int size() {
    return used - holes;
  }

  /** Returns the value at a position in key order. The first call after a removal is O(n). */
  public T at(int rank) {
    closeHoles();
    return Objects.requireNonNull(value(rank));
  }

  /** Returns the position of the first key that is at least this one. */
  public int rankOf(long key) {
    closeHoles();
    int index = Arrays.binarySearch(keys, 0, used, key);
    return index < 0 ? ~index : index;
  }

  /** Returns an immutable copy, which is reused until the table changes. */
  public List<T> list() {
    if (list == null) {
      Object[] copy = new Object[size()];
      Arrays.setAll(copy, this::at);
      list = new FrozenList<>(copy);
    }
    return list;
  }

  private void closeHoles() {
    if (holes == 0) {
      return;
    }
    int kept = 0;
    for (int index = 0; index < used; index++) {
      if (values[index] != null) {
        keys[kept] = keys[index];
        values[kept++] = values[index];
      }
    }
    Arrays.fill(values, kept, used, null);
    used = kept;
    holes = 0;
  }

  @SuppressWarnings("unchecked") // Only put() writes the values.
  private @Nullable T value(int index) {
    return (T) values[index];
  }
}
