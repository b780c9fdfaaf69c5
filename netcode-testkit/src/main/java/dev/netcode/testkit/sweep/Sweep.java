package dev.netcode.testkit.sweep;

import dev.netcode.testkit.report.junit.ReportSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a test once for each of many seeds. A seed picks links and changes of link, loss, bursts,
 * reordering, duplication, outages, bandwidth caps, stalls, drift, frame rates, joins, leaves and
 * crashes. Beside the invariants of every match, no datagram may be malformed, no disconnect
 * unexplained, and no correction due to the motor. In JUnit, use {@link SweepTest}.
 */
public final class Sweep {
  static final int DEFAULT_SEEDS = 100;
  static final int DEFAULT_CLIENTS = 4;
  static final int DEFAULT_SECONDS = 30;
  private static final int MAX_CLIENTS = 256;

  private final Test test;
  private int seeds = DEFAULT_SEEDS;
  private long firstSeed;
  private TrialShape shape = new TrialShape(DEFAULT_CLIENTS, DEFAULT_SECONDS * 1000L);
  private int threads = 1;
  private int maxShrunk = 1;
  private @Nullable Path reportFolder = Path.of(ReportSettings.DEFAULT_FOLDER);
  private @Nullable String only;
  private Progress progress = (done, failed) -> {};

  private Sweep(Test test) {
    this.test = test;
  }

  /** Starts setting up a sweep. */
  public static Sweep of(Test test) {
    return new Sweep(test);
  }

  /** Sets how many seeds run. The default is 100. */
  public Sweep seeds(int count) {
    seeds = within("number of seeds", count, 1, Integer.MAX_VALUE);
    return this;
  }

  /** Sets the first seed, from which the others count up. The default is 0. */
  public Sweep firstSeed(long seed) {
    firstSeed = seed;
    return this;
  }

  /** Sets how many play, from 1 to 256. The default is 4. */
  public Sweep clients(int count) {
    shape =
        new TrialShape(within("number of clients", count, 1, MAX_CLIENTS), shape.lengthMillis());
    return this;
  }

  /** Sets the virtual time of each seed, from a second to an hour. The default is 30 seconds. */
  public Sweep length(Duration length) {
    within("length in seconds", length.toSeconds(), 1, Duration.ofHours(1).toSeconds());
    shape = new TrialShape(shape.seats(), length.toMillis());
    return this;
  }

  /** Runs this many seeds at once, if the test is thread-safe. The default is 1. */
  public Sweep threads(int count) {
    threads = within("number of threads", count, 1, Short.MAX_VALUE);
    return this;
  }

  /** Sets how many failures are shrunk, each of which takes dozens of runs. The default is 1. */
  public Sweep shrinkFirst(int failures) {
    maxShrunk = within("number of failures to shrink", failures, 0, Integer.MAX_VALUE);
    return this;
  }

  /** Runs nothing but one {@link SweepFailure#reproduction()}, or one seed, without shrinking. */
  public Sweep only(String reproduction) {
    only = reproduction;
    return this;
  }

  /** Sets where the reports of shrunk runs go. The default is {@code target/netcode-reports}. */
  public Sweep reportsIn(Path folder) {
    return reportsInOrNowhere(folder);
  }

  Sweep reportsInOrNowhere(@Nullable Path folder) {
    reportFolder = folder;
    return this;
  }

  /** Sets who hears of each finished seed, on one thread at a time. */
  public Sweep onProgress(Progress listener) {
    progress = listener;
    return this;
  }

  /**
   * Runs every seed. The result does not depend on the number of threads.
   *
   * <p>A seed that fails a JUnit assumption is skipped, and the result does not count it. If every
   * seed is skipped, this throws what the first one threw.
   *
   * @throws IllegalArgumentException if {@link #only} names no run
   */
  public SweepResult run() {
    Investigator investigator = new Investigator(test, shape, reportFolder);
    if (only != null) {
      SweepFailure failure = investigator.record(Reproduction.parse(only, shape));
      RuntimeException assumption = failure == null ? null : FailedAssumptions.of(failure.cause());
      if (assumption != null) {
        throw assumption;
      }
      return new SweepResult(1, failure == null ? List.of() : List.of(failure));
    }
    SeedQueue queue = new SeedQueue(firstSeed, seeds, progress);
    NavigableMap<Integer, RuntimeException> skipped = new ConcurrentSkipListMap<>();
    onEachThread(
        () -> {
          for (int index = queue.take(); index >= 0; index = queue.take()) {
            Throwable thrown = investigator.attempt(Reproduction.of(firstSeed + index, shape));
            RuntimeException assumption = FailedAssumptions.of(thrown);
            if (assumption != null) {
              skipped.put(index, assumption);
            }
            queue.finish(index, assumption == null ? thrown : null);
          }
        });
    if (skipped.size() == seeds) {
      throw skipped.firstEntry().getValue();
    }
    List<SweepFailure> failures = new ArrayList<>();
    for (Map.Entry<Integer, Throwable> failed : queue.failures().entrySet()) {
      Reproduction run = Reproduction.of(firstSeed + failed.getKey(), shape);
      failures.add(
          failures.size() < maxShrunk
              ? investigator.shrink(run, failed.getValue())
              : Investigator.describe(run, failed.getValue(), null));
    }
    return new SweepResult(seeds - skipped.size(), List.copyOf(failures));
  }

  private void onEachThread(Runnable work) {
    ExecutorService others = Executors.newCachedThreadPool();
    try {
      List<CompletableFuture<Void>> started =
          Stream.generate(() -> CompletableFuture.runAsync(work, others))
              .limit(threads - 1L)
              .toList();
      work.run();
      started.forEach(CompletableFuture::join);
    } finally {
      others.shutdownNow();
    }
  }

  private static int within(String what, long value, long least, long most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          "The %s is %d. Use %d to %d.".formatted(what, value, least, most));
    }
    return (int) value;
  }

  /** What runs for each seed. */
  @FunctionalInterface
  public interface Test {
    /** Plays the trial. Whatever this throws, except a failed assumption, fails the seed. */
    void run(Trial trial) throws Exception;
  }

  /** Hears how far a sweep has come. */
  @FunctionalInterface
  public interface Progress {
    /** Takes the number of seeds that have run, and the seeds that have failed so far. */
    void update(int done, List<Long> failedSeeds);
  }
}
