package dev.netcode.schema;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Set}, or a {@link Map} whose elements are its entries, in the order of its keys. The
 * order of the JDK's hashed collections differs from one JVM to the next, so a motor that loops
 * over one would mispredict. Lookups here are binary searches, which no choice of keys can slow.
 */
final class SortedContainer implements Container {
  private final Class<?> keyType;
  private final Node key;
  private final boolean isMap;

  /** The type of the keys is the boxed one. */
  SortedContainer(Class<?> keyType, Node key, boolean isMap) {
    this.keyType = keyType;
    this.key = key;
    this.isMap = isMap;
  }

  @Override
  public List<?> elements(Object collection) {
    Set<?> members = isMap ? ((Map<?, ?>) collection).entrySet() : (Set<?>) collection;
    if (members instanceof Members sorted && sorted.container() == this) {
      return sorted.list;
    }
    Object[] elements = new Object[members.size()];
    int count = 0;
    boolean sortable = true;
    for (Object member : members) {
      // Some maps reuse one entry while they iterate.
      elements[count++] =
          isMap
              ? new AbstractMap.SimpleImmutableEntry<Object, Object>((Map.Entry<?, ?>) member)
              : member;
      sortable &= isKey(keyOf(member));
    }
    if (sortable) {
      Arrays.sort(elements, this::compare);
    }
    return Arrays.asList(elements);
  }

  /** Keeps a map's unchanged entries, so that a comparison of references finds the changed ones. */
  @Override
  @SuppressWarnings("ReferenceEquality") // Comparing by value would cost more than it saves.
  public List<?> elements(Object collection, List<?> earlier) {
    List<?> elements = elements(collection);
    if (!isMap || isFrozen(collection)) {
      return elements;
    }
    Object[] entries = elements.toArray();
    for (int index = 0; index < Math.min(entries.length, earlier.size()); index++) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) entries[index];
      Map.Entry<?, ?> old = (Map.Entry<?, ?>) earlier.get(index);
      if (entry.getKey() == old.getKey() && entry.getValue() == old.getValue()) {
        entries[index] = old;
      }
    }
    return Arrays.asList(entries);
  }

  /** Of elements whose keys are equal, as rounding can make them, the first stays. */
  @Override
  public Object assemble(Object[] elements) {
    Arrays.sort(elements, this::compare);
    int kept = 0;
    for (Object element : elements) {
      if (kept == 0 || compare(elements[kept - 1], element) != 0) {
        elements[kept++] = element;
      }
    }
    Members members = new Members(List.of(Arrays.copyOf(elements, kept)));
    return isMap ? new Entries(members) : members;
  }

  @Override
  public Object freeze(Object collection, List<?> elements) {
    return isFrozen(collection) ? collection : assemble(elements.toArray());
  }

  private boolean isFrozen(Object collection) {
    Object members = collection instanceof Entries map ? map.members : collection;
    return members instanceof Members sorted && sorted.container() == this;
  }

  @Override
  public int keyLanes(FlatValue element, Flattening flattening) {
    return isMap ? key.flatten(flattening).size : element.size;
  }

  private int compare(Object one, Object other) {
    Object first = keyOf(one);
    Object second = keyOf(other);
    // Sorting is most of the cost of a changed collection, so the usual keys skip the dispatch.
    return first instanceof Integer number && second instanceof Integer otherNumber
        ? Integer.compare(number, otherNumber)
        : key.compare(first, second);
  }

  private Object keyOf(Object element) {
    return isMap ? ((Map.Entry<?, ?>) element).getKey() : element;
  }

  private boolean isKey(@Nullable Object value) {
    return value != null && keyType.isInstance(value) && key.isValid(value);
  }

  /** An immutable set of the elements. */
  private final class Members extends AbstractSet<Object> {
    final List<Object> list;

    Members(List<Object> list) {
      this.list = list;
    }

    SortedContainer container() {
      return SortedContainer.this;
    }

    /** Returns the element with a key, or null. */
    @Nullable Object find(@Nullable Object wanted) {
      if (wanted == null || !isKey(wanted)) {
        return null;
      }
      for (int low = 0, high = list.size() - 1; low <= high; ) {
        int middle = (low + high) >>> 1;
        int order = key.compare(keyOf(list.get(middle)), wanted);
        if (order == 0) {
          return list.get(middle);
        } else if (order < 0) {
          low = middle + 1;
        } else {
          high = middle - 1;
        }
      }
      return null;
    }

    @Override
    public boolean contains(@Nullable Object value) {
      return isMap
          ? value instanceof Map.Entry<?, ?> entry && entry.equals(find(entry.getKey()))
          : find(value) != null;
    }

    @Override
    public Iterator<Object> iterator() {
      return list.iterator();
    }

    @Override
    public int size() {
      return list.size();
    }
  }

  /** An immutable map of the entries. */
  private static final class Entries extends AbstractMap<Object, Object> {
    final Members members;

    Entries(Members members) {
      this.members = members;
    }

    @Override
    @SuppressWarnings("unchecked") // A map's container holds only entries.
    public Set<Map.Entry<Object, Object>> entrySet() {
      return (Set<Map.Entry<Object, Object>>) (Set<?>) members;
    }

    @Override
    public boolean containsKey(@Nullable Object wanted) {
      return members.find(wanted) != null;
    }

    @Override
    public @Nullable Object get(@Nullable Object wanted) {
      return members.find(wanted) instanceof Map.Entry<?, ?> entry ? entry.getValue() : null;
    }
  }
}
