package dev.netcode.benchmarks.capacity;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** A game loop on a thread of its own. */
final class Ticker implements AutoCloseable {
  static final String THREAD_NAME = "game";

  private final Thread thread;
  private volatile boolean closed;

  /** Ticks at the benchmark's rate, and gives up the ticks that a stall has cost. */
  static Ticker steady(Runnable tick) {
    AtomicLong dueNanos = new AtomicLong(System.nanoTime());
    return new Ticker(
        tick,
        () -> dueNanos.updateAndGet(last -> Math.max(last + Size.TICK_NANOS, System.nanoTime())));
  }

  Ticker(Runnable tick, LongSupplier nextNanos) {
    thread =
        new Thread(
            () -> {
              while (!closed) {
                long dueNanos = nextNanos.getAsLong();
                while (dueNanos - System.nanoTime() > 0) {
                  LockSupport.parkNanos(dueNanos - System.nanoTime());
                }
                tick.run();
              }
            },
            THREAD_NAME);
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() {
    closed = true;
    try {
      thread.join();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
