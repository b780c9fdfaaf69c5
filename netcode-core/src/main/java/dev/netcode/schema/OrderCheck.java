package dev.netcode.schema;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Refuses a record whose constructor copies a set or a map into a hashed one. That undoes the order
 * of {@link SortedContainer}, and no test within one JVM would show the mispredictions.
 */
final class OrderCheck {
  private static final Set<Class<?>> HASHED =
      Set.of(HashSet.class, HashMap.class, Set.of().getClass(), Map.of().getClass());

  private OrderCheck() {}

  /** Makes a blank record, and looks at what its constructor kept. */
  static void requireKept(RecordNode record) {
    for (RecordNode.Part part : record.parts) {
      if (part.node() instanceof CollectionNode collection
          && collection.container() instanceof SortedContainer
          && isHashed(record, part)) {
        throw new IllegalArgumentException(
            collection.path()
                + ": the constructor copies it into a set or a map whose order differs between"
                + " JVMs. Remove the copy: the library keeps it immutable and in order.");
      }
    }
  }

  private static boolean isHashed(RecordNode record, RecordNode.Part part) {
    try {
      return HASHED.contains(record.require(record.blank(), part).getClass());
    } catch (RuntimeException | AssertionError refusesZeros) {
      return false;
    }
  }
}
