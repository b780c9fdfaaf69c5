package dev.netcode.testkit.sweep;

import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether two failures are the same bug, ignoring the ticks, ids and values, which shift as
 * faults are taken away.
 */
final class FailureSignature {
  private static final Pattern THROWS_FOR_OTHERS =
      Pattern.compile("(java|jdk|sun|org\\.(assertj|junit|opentest4j))\\..*");
  // A chain of causes may be a cycle.
  private static final int MAX_CAUSES = 16;

  private FailureSignature() {}

  static boolean isAlike(@Nullable Throwable one, Throwable other) {
    if (one == null || one.getClass() != other.getClass()) {
      return false;
    }
    Throwable oneRoot = root(one);
    Throwable otherRoot = root(other);
    // HotSpot throws some exceptions from hot code without a message or a stack trace.
    boolean bare = oneRoot.getStackTrace().length == 0 || otherRoot.getStackTrace().length == 0;
    return oneRoot.getClass() == otherRoot.getClass()
        && (bare
            || (gist(one).equals(gist(other))
                && Objects.equals(thrower(oneRoot), thrower(otherRoot))));
  }

  private static Throwable root(Throwable thrown) {
    Throwable root = thrown;
    for (int depth = 0; depth < MAX_CAUSES && root.getCause() != null; depth++) {
      root = root.getCause();
    }
    return root;
  }

  private static @Nullable StackTraceElement thrower(Throwable thrown) {
    return Arrays.stream(thrown.getStackTrace())
        .filter(frame -> !THROWS_FOR_OTHERS.matcher(frame.getClassName()).matches())
        .findFirst()
        .orElse(null);
  }

  private static String gist(Throwable thrown) {
    String firstLine = String.valueOf(thrown.getMessage()).strip().lines().findFirst().orElse("");
    return firstLine.replaceAll("[:\\[].*|[^\\p{L}]", "");
  }
}
