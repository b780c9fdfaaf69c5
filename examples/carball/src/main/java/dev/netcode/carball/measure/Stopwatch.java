package dev.netcode.carball.measure;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Adds up the CPU time of its thread, which leaves out the time that other programs take. */
final class Stopwatch {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private long nanos;

  void start() {
    nanos -= THREADS.getCurrentThreadCpuTime();
  }

  void stop() {
    nanos += THREADS.getCurrentThreadCpuTime();
  }

  double micros() {
    return nanos / 1e3;
  }
}
