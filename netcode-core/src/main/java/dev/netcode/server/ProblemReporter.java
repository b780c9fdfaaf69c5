package dev.netcode.server;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts the problems of a host's matches, and passes them to the log and the hooks at a bounded
 * rate. Thread-safe.
 */
final class ProblemReporter {
  static final Logger LOG = LoggerFactory.getLogger(GameHost.class);

  private static final long INTERVAL_NANOS = 10_000_000_000L;

  private final List<Consumer<MatchProblem>> hooks;
  private final Map<MatchProblem.Kind, Long> counts = new EnumMap<>(MatchProblem.Kind.class);

  ProblemReporter(List<Consumer<MatchProblem>> hooks) {
    this.hooks = hooks;
    for (MatchProblem.Kind kind : MatchProblem.Kind.values()) {
      counts.put(kind, 0L);
    }
  }

  synchronized Map<MatchProblem.Kind, Long> counts() {
    return Collections.unmodifiableMap(new EnumMap<>(counts));
  }

  void report(MatchRunner match, MatchProblem.Kind kind, String detail, @Nullable Throwable cause) {
    synchronized (this) {
      counts.merge(kind, 1L, Long::sum);
    }
    if (!match.reports.allows(kind, match.transport.nanoTime())) {
      return;
    }
    MatchProblem problem = new MatchProblem(match.handle, kind, detail, cause);
    // The server has logged a fault's stack trace already.
    LOG.warn("{}", problem, kind == MatchProblem.Kind.FAULT ? null : cause);
    for (Consumer<MatchProblem> hook : hooks) {
      try {
        hook.accept(problem);
      } catch (Throwable thrown) {
        LOG.error("The onProblem hook threw", thrown);
      }
    }
  }

  /** When one match last had each kind of problem reported. */
  static final class Limiter {
    private final Map<MatchProblem.Kind, Long> lastNanos = new EnumMap<>(MatchProblem.Kind.class);

    private synchronized boolean allows(MatchProblem.Kind kind, long nowNanos) {
      Long last = lastNanos.get(kind);
      if (last != null && nowNanos - last < INTERVAL_NANOS) {
        return false;
      }
      lastNanos.put(kind, nowNanos);
      return true;
    }
  }
}
