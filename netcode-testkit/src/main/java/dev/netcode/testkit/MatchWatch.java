package dev.netcode.testkit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * While it is open, gives an observer to each match that starts on this thread or on a thread that
 * this one starts, except those {@linkplain Match.Builder#withoutInvariants() without invariants}.
 * It lets a test framework watch matches that a test sets up itself. The innermost watch counts.
 */
public final class MatchWatch implements AutoCloseable {
  private static final ThreadLocal<@Nullable MatchWatch> CURRENT = new InheritableThreadLocal<>();

  private final @Nullable MatchWatch outer = CURRENT.get();
  // Null once closed, because a pool's thread may hold on to the watch.
  private volatile @Nullable Observers observers;

  private MatchWatch(Observers observers) {
    this.observers = observers;
  }

  /** Starts watching. Close the watch on the same thread. */
  public static MatchWatch open(Observers observers) {
    MatchWatch watch = new MatchWatch(observers);
    CURRENT.set(watch);
    return watch;
  }

  @Override
  public void close() {
    observers = null;
    CURRENT.set(outer);
  }

  static <I> List<MatchObserver<I>> addedTo(List<MatchObserver<I>> own) {
    List<MatchObserver<I>> all = new ArrayList<>(own);
    MatchWatch watch = CURRENT.get();
    Observers source = watch == null ? null : watch.observers;
    if (source != null) {
      all.add(source.next());
    }
    return List.copyOf(all);
  }

  /** Makes observers for any game. */
  public interface Observers {
    /** Returns the observer of one match. It is called on that match's thread. */
    <I> MatchObserver<I> next();
  }
}
