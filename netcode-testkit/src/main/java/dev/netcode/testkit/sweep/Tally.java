package dev.netcode.testkit.sweep;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Hands out a sweep's seeds to its threads, by index, and collects their failures. */
final class Tally {
  private final int seeds;
  private final Sweep.Progress progress;
  private final SortedMap<Integer, Throwable> failures = new TreeMap<>();
  private int taken;
  private int done;

  Tally(int seeds, Sweep.Progress progress) {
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
    }
    progress.update(++done, failures.size());
  }

  synchronized SortedMap<Integer, Throwable> failures() {
    return failures;
  }
}
