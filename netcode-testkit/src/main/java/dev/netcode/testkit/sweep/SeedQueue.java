package dev.netcode.testkit.sweep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Hands out a sweep's seeds to its threads, by index, and collects their failures. */
final class SeedQueue {
  private final long firstSeed;
  private final int seeds;
  private final Sweep.Progress progress;
  private final SortedMap<Integer, Throwable> failures = new TreeMap<>();
  private final List<Long> failedSeeds = new ArrayList<>();
  private int taken;
  private int done;

  SeedQueue(long firstSeed, int seeds, Sweep.Progress progress) {
    this.firstSeed = firstSeed;
    this.seeds = seeds;
    this.progress = progress;
  }

  /** Returns the next index, or -1 if there is none. */
  synchronized int take() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("The sweep was interrupted after " + done + " seeds.");
    }
    return taken < seeds ? taken++ : -1;
  }

  synchronized void finish(int index, @Nullable Throwable cause) {
    if (cause != null) {
      failures.put(index, cause);
      failedSeeds.add(firstSeed + index);
    }
    progress.update(++done, Collections.unmodifiableList(failedSeeds));
  }

  synchronized SortedMap<Integer, Throwable> failures() {
    return failures;
  }
}
