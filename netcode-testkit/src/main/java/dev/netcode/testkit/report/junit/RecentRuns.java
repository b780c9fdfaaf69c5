package dev.netcode.testkit.report.junit;

import dev.netcode.testkit.MatchObserver;
import dev.netcode.testkit.MatchWatch;
import dev.netcode.testkit.report.RunRecorder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Records the matches of one test or class, and forgets all but the last few. */
final class RecentRuns implements MatchWatch.Observers {
  private static final int MAX_RUNS = 4;

  private final Deque<RunRecorder<?>> runs = new ArrayDeque<>();
  private long started;

  @Override
  public synchronized <I> MatchObserver<I> next() {
    RunRecorder<I> run = new RunRecorder<>("Match " + ++started);
    if (runs.size() == MAX_RUNS) {
      runs.removeLast();
    }
    runs.addFirst(run);
    return run;
  }

  synchronized List<RunRecorder<?>> newestFirst() {
    return List.copyOf(runs);
  }
}
