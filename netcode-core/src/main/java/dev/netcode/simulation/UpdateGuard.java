package dev.netcode.simulation;

import java.util.concurrent.locks.ReentrantLock;

/** Keeps an endpoint to one thread at a time, and puts off a close that comes during an update. */
public final class UpdateGuard {
  private final ReentrantLock lock = new ReentrantLock();
  private final Runnable shutdown;
  private volatile boolean closing;
  private boolean closed;

  public UpdateGuard(Runnable shutdown) {
    this.shutdown = shutdown;
  }

  /** Returns false if the endpoint is closed. Otherwise {@link #leave} must follow. */
  public boolean enter() {
    if (lock.isHeldByCurrentThread()) {
      throw new IllegalStateException(
          "update() was called from inside one of its own hooks. Call it only from the game loop."
              + " In a browser, a stack overflow in an earlier update() also causes this, and the"
              + " page must be reloaded.");
    }
    if (closing) {
      return false;
    }
    if (!lock.tryLock()) {
      if (closing) {
        return false;
      }
      throw new IllegalStateException(
          "update() was called on two threads at once. Call it from one thread, and hand work from"
              + " other threads to that one through a queue.");
    }
    if (closed) {
      lock.unlock();
      return false;
    }
    return true;
  }

  public void leave() {
    try {
      if (closing && !closed) {
        closed = true;
        shutdown.run();
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * Refuses a call from another thread while an update runs, which would corrupt the endpoint. Any
   * thread may close, so a call that meets a close is no mistake, and waits for it.
   */
  public void checkThread() {
    if (!lock.isLocked() || lock.isHeldByCurrentThread()) {
      return;
    }
    if (closing) {
      close();
    } else {
      throw new IllegalStateException(
          "This was called while another thread is inside update() or run(). Call it from a hook,"
              + " or from the thread that updates.");
    }
  }

  /** Says whether this thread is in an update, and so in a hook. */
  public boolean isInside() {
    return lock.isHeldByCurrentThread();
  }

  public boolean isClosing() {
    return closing;
  }

  /** Shuts down now or, inside a hook, when the update ends. Another thread waits for that. */
  @SuppressWarnings("LockNotBeforeTry") // leave() unlocks in its own finally block.
  public void close() {
    closing = true;
    if (!lock.isHeldByCurrentThread()) {
      lock.lock();
      leave();
    }
  }
}
