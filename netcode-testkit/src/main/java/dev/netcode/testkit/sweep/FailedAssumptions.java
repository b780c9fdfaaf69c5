package dev.netcode.testkit.sweep;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognizes what JUnit takes as a failed assumption. */
final class FailedAssumptions {
  // By name, because a sweep also runs without JUnit. AssertJ throws JUnit 4's if that is present.
  private static final Set<String> TYPES =
      Set.of(
          "org.opentest4j.TestAbortedException", "org.junit.internal.AssumptionViolatedException");

  private FailedAssumptions() {}

  /** Returns what was thrown if it is a failed assumption, and otherwise null. */
  static @Nullable RuntimeException of(@Nullable Throwable thrown) {
    if (thrown instanceof RuntimeException unchecked) {
      for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
        if (TYPES.contains(type.getName())) {
          return unchecked;
        }
      }
    }
    return null;
  }
}
