package dev.netcode.testkit;

import dev.netcode.game.GameFault;
import org.jspecify.annotations.Nullable;

/**
 * Holds a failure until it can be thrown. The library catches whatever a hook throws, so a check
 * that runs inside an update must not throw there.
 */
final class DeferredFailure<I> {
  private final Match<I> match;
  private final boolean expectsFaults;
  // Only the first is kept, because the rest tend to follow from it.
  private @Nullable AssertionError pending;
  private @Nullable AssertionError announced;

  DeferredFailure(Match<I> match, boolean expectsFaults) {
    this.match = match;
    this.expectsFaults = expectsFaults;
  }

  void record(String message, @Nullable Throwable cause) {
    if (pending == null) {
      pending = new AssertionError(located(message), cause);
    }
  }

  void faulted(String endpoint, GameFault fault) {
    if (!expectsFaults || fault.getCause() instanceof AssertionError) {
      record("On " + endpoint + ": " + fault.getMessage(), fault);
    }
  }

  void throwPending() {
    AssertionError failure = pending;
    if (failure != null) {
      pending = null;
      throw announce(failure);
    }
  }

  /** Returns an error to throw, of which the observers have been told. */
  AssertionError raise(String message) {
    return announce(new AssertionError(located(message)));
  }

  /** Like {@link #raise}, for an error that may have come from a bot or an observer. */
  @SuppressWarnings("ReferenceEquality") // One error must not be announced twice.
  AssertionError adopt(AssertionError failure) {
    return failure == announced
        ? failure
        : announce(new AssertionError(located(String.valueOf(failure.getMessage())), failure));
  }

  private AssertionError announce(AssertionError failure) {
    announced = failure;
    for (MatchObserver<I> observer : match.observers) {
      try {
        observer.failed(match, failure);
      } catch (RuntimeException second) {
        failure.addSuppressed(second);
      }
    }
    return failure;
  }

  private String located(String message) {
    return message + " (" + match + ")";
  }
}
