package dev.netcode.testkit.sweep;

import static dev.netcode.testkit.sweep.FailureSignature.isAlike;

import dev.netcode.testkit.MatchObserver;
import dev.netcode.testkit.MatchWatch;
import dev.netcode.testkit.report.Report;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a test under chosen faults, and finds which of them a failure needs. */
final class Investigator {
  private final Sweep.Test test;
  private final TrialShape shape;
  private final @Nullable Path reportFolder;

  Investigator(Sweep.Test test, TrialShape shape, @Nullable Path reportFolder) {
    this.reportFolder = reportFolder;
    this.test = test;
    this.shape = shape;
  }

  static SweepFailure describe(Reproduction run, Throwable cause, @Nullable Path report) {
    List<String> faults = run.faults().stream().map(Fault::toString).toList();
    return new SweepFailure(run.seed(), run.toString(), faults, cause, report);
  }

  /** Returns what the run threw, or null if it passed. */
  @Nullable Throwable attempt(Reproduction run) {
    return new Trial(run.seed(), run.faults(), shape).run(test, new Observing(null));
  }

  SweepFailure shrink(Reproduction run, Throwable cause) {
    if (!isAlike(attempt(run), cause)) {
      return unrepeatable(run, cause);
    }
    Reproduction least =
        run.with(Shrinker.shrink(run.faults(), some -> isAlike(attempt(run.with(some)), cause)));
    SweepFailure shrunk = record(least);
    return shrunk != null && isAlike(shrunk.cause(), cause) ? shrunk : unrepeatable(run, cause);
  }

  /** Runs it once more and, if it fails, writes its report unless reports are off. */
  @Nullable SweepFailure record(Reproduction run) {
    if (reportFolder == null) {
      Throwable cause = attempt(run);
      return cause == null ? null : describe(run, cause, null);
    }
    Report report = new Report("Sweep " + run);
    Throwable cause = new Trial(run.seed(), run.faults(), shape).run(test, new Observing(report));
    if (cause == null) {
      return null;
    }
    if (FailedAssumptions.of(cause) != null) {
      return describe(run, cause, null);
    }
    report.verdict("The sweep's test", false, describe(run, cause, null).describe());
    try {
      return describe(
          run, cause, report.write(reportFolder.resolve("seed-" + run.seed() + ".html")));
    } catch (UncheckedIOException unwritable) {
      cause.addSuppressed(unwritable);
      return describe(run, cause, null);
    }
  }

  private static SweepFailure unrepeatable(Reproduction run, Throwable cause) {
    String advice =
        "Another run of the seed went differently, so the test depends on something else, such"
            + " as state left by other seeds, the time or unseeded randomness. First run: ";
    return describe(run, new AssertionError(advice + cause, cause), null);
  }

  /** Recording every run would slow a sweep down, so only the one that is reported has a report. */
  private record Observing(@Nullable Report report) implements MatchWatch.Observers {
    @Override
    public <I> MatchObserver<I> next() {
      return report == null ? new MatchObserver<>() {} : report.record("Match");
    }
  }
}
