package dev.netcode.schema;

import java.util.ArrayList;
import java.util.List;

/** Lists the cases of a sealed interface. */
public final class SealedCases {
  private SealedCases() {}

  /** Returns the cases of a sealed interface in order of name, or any other type alone. */
  public static List<Class<?>> of(RecordSource source, Class<?> type) {
    List<Class<?>> cases = new ArrayList<>();
    collect(source, type, cases);
    // The JDK promises no order of permitted subclasses, and both ends must number them alike.
    cases.sort(source.byName());
    return cases;
  }

  private static void collect(RecordSource source, Class<?> type, List<Class<?>> cases) {
    List<Class<?>> subtypes = source.subtypes(type);
    subtypes.forEach(subtype -> collect(source, subtype, cases));
    if (subtypes.isEmpty() && !cases.contains(type)) {
      cases.add(type);
    }
  }
}
