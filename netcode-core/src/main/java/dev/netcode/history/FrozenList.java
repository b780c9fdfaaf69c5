package dev.netcode.history;

import java.util.AbstractList;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.RandomAccess;

/**
 * An immutable list for loops that run in every tick. The JDK's wrappers and iterators are shared
 * by every kind of list, so the JIT compiler cannot inline the calls that they delegate.
 */
final class FrozenList<T> extends AbstractList<T> implements RandomAccess {
  private final Object[] values;

  /** Keeps the array, which must hold only values of the list's type. */
  FrozenList(Object[] values) {
    this.values = values;
  }

  @Override
  @SuppressWarnings("unchecked") // The constructor's caller vouches for it.
  public T get(int index) {
    return (T) values[index];
  }

  @Override
  public int size() {
    return values.length;
  }

  @Override
  public Iterator<T> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < values.length;
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return get(next++);
      }
    };
  }
}
