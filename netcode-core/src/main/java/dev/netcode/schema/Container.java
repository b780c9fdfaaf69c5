package dev.netcode.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.RandomAccess;

/** One kind of collection, as a sequence of elements. */
interface Container {
  /** Returns the elements, in the order in which they travel if all are valid. */
  List<?> elements(Object collection);

  /** Like {@link #elements(Object)}, but may take equal elements from an earlier list of them. */
  default List<?> elements(Object collection, List<?> earlier) {
    return elements(collection);
  }

  /** Returns an immutable collection of valid elements. It may keep the array, and reorder it. */
  Object assemble(Object[] elements);

  /**
   * Returns a collection of valid elements itself if it is immutable and in order, or else a copy,
   * given its elements.
   */
  default Object freeze(Object collection, List<?> elements) {
    return collection;
  }

  /** Returns how many of an element's first lanes say which element it is, and so never blend. */
  default int keyLanes(FlatValue element, Flattening flattening) {
    return 0;
  }

  /** Returns what an element adds to the path of its collection. */
  default String step(int index) {
    return "[" + index + "]";
  }

  /** A {@link List}. */
  record OfList() implements Container {
    // An iterator would allocate, and indexing a linked list takes quadratic time.
    @Override
    public List<?> elements(Object collection) {
      List<?> list = (List<?>) collection;
      return list instanceof RandomAccess ? list : new ArrayList<>(list);
    }

    @Override
    public Object assemble(Object[] elements) {
      return List.of(elements);
    }

    @Override
    public Object freeze(Object collection, List<?> elements) {
      return List.copyOf((List<?>) collection);
    }
  }

  /** An {@link Optional}, which has no element or one. */
  record OfOptional() implements Container {
    @Override
    public List<?> elements(Object collection) {
      Optional<?> optional = (Optional<?>) collection;
      return optional.isPresent() ? List.of(optional.get()) : List.of();
    }

    @Override
    public Object assemble(Object[] elements) {
      return elements.length == 0 ? Optional.empty() : Optional.of(elements[0]);
    }

    @Override
    public String step(int index) {
      return ".value";
    }
  }

  /**
   * A value that is its own only element. It lets a bulk field be something other than a
   * collection.
   */
  record OfOne(Node node) implements Container {
    @Override
    public List<?> elements(Object value) {
      return List.of(value);
    }

    @Override
    public Object assemble(Object[] elements) {
      return elements.length == 0 ? node.blank() : elements[0];
    }
  }
}
