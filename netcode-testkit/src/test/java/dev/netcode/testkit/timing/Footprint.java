package dev.netcode.testkit.timing;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Measures what the library holds on to, without depending on the garbage collector. */
final class Footprint {
  private Footprint() {}

  /** Counts the objects and array elements that a root reaches, leaving out the testkit's. */
  static long of(Object root) throws IllegalAccessException {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> pending = new ArrayList<>(List.of(root));
    long elements = 0;
    while (!pending.isEmpty()) {
      Object next = pending.remove(pending.size() - 1);
      if (next == null || !seen.add(next)) {
        continue;
      }
      elements += next.getClass().isArray() ? Array.getLength(next) : 0;
      if (next instanceof Object[] array) {
        Collections.addAll(pending, array);
      } else if (next instanceof Collection<?> collection) {
        pending.addAll(collection);
      } else if (next instanceof Map<?, ?> map) {
        pending.addAll(map.values());
      }
      for (Class<?> type = next.getClass(); isOurs(type); type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          if (!field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers())) {
            field.setAccessible(true);
            pending.add(field.get(next));
          }
        }
      }
    }
    return seen.size() + elements;
  }

  private static boolean isOurs(Class<?> type) {
    return type.getName().startsWith("dev.netcode.") && !type.getName().contains(".testkit.");
  }
}
