package dev.netcode.browser.teavm;

import org.jspecify.annotations.Nullable;

/** Stands in for {@code ReentrantLock} on a page, where nothing can wait for another thread. */
@SuppressWarnings("UnusedMethod") // TeaVM links the calls by name.
final class BrowserReentrantLock {
  private @Nullable Thread owner;
  private int holds;

  boolean tryLock() {
    if (isLocked() && !isHeldByCurrentThread()) {
      return false;
    }
    owner = Thread.currentThread();
    holds++;
    return true;
  }

  void lock() {
    if (!tryLock()) {
      throw new IllegalStateException("A page cannot wait for a lock. Use one thread.");
    }
  }

  void unlock() {
    if (!isHeldByCurrentThread()) {
      throw new IllegalMonitorStateException();
    }
    holds--;
  }

  boolean isLocked() {
    return holds > 0;
  }

  boolean isHeldByCurrentThread() {
    return isLocked() && Thread.currentThread().equals(owner);
  }
}
