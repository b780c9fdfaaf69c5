package dev.netcode.testkit.sweep;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A seed that failed.
 *
 * @param seed the seed
 * @param reproduction what to give {@link Sweep#only} to see it again
 * @param faults the faults of that run, in words. If it was shrunk, each is needed.
 * @param cause what that run threw
 * @param report that run's HTML report, or null if none was written
 */
public record SweepFailure(
    long seed, String reproduction, List<String> faults, Throwable cause, @Nullable Path report) {
  /** Describes it in a few lines, without the reproduction. */
  public String describe() {
    StringBuilder text = new StringBuilder("Seed " + seed + " failed: ");
    text.append(cause instanceof AssertionError ? cause.getMessage() : cause.toString());
    text.append(faults.isEmpty() ? "\nIt needs no fault." : "\nFaults:");
    faults.forEach(fault -> text.append("\n  ").append(fault));
    if (report != null) {
      text.append("\nReport: ").append(report);
    }
    for (Throwable also : cause.getSuppressed()) {
      text.append("\nAlso: ").append(also);
    }
    return text.toString();
  }
}
