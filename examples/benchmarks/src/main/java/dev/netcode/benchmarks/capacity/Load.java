package dev.netcode.benchmarks.capacity;

import io.netty.channel.epoll.Epoll;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * What a server spent on its clients for a while, and evidence that it served them.
 *
 * @param nanosPerClientTick all threads but the JIT compiler's, for one input read and one snapshot
 *     that arrived
 * @param compilerNanosPerClientTick the JIT compiler's, which a server that has run for long is rid
 *     of
 * @param inputsPerClientTick those that the server used
 * @param upBytes what a client hands to its transport for one datagram
 */
record Load(
    double nanosPerClientTick,
    double compilerNanosPerClientTick,
    double ticksPerSecond,
    double inputsPerClientTick,
    double upDatagramsPerClientTick,
    double snapshotsPerClientTick,
    double upBytes,
    double downBytes) {

  private static final double FULL_PACE_SHARE = 0.9;

  static void requireEpoll() throws IOException {
    if (!Epoll.isAvailable()) {
      throw new IOException("this needs Linux with epoll: " + Epoll.unavailabilityCause());
    }
  }

  /** Lets the clients join and play until a deadline, and throws if any has not joined. */
  static void warmUp(Crowd crowd, int clients, long deadlineNanos) throws IOException {
    crowd.tally();
    sleepUntil(deadlineNanos);
    int playing = crowd.tally().playing;
    if (playing < clients) {
      throw new IOException(
          "only %d of %d clients joined in time; use fewer, or a quieter machine"
              .formatted(playing, clients));
    }
  }

  static Load measure(Contender server, Crowd crowd, int clients, Duration length)
      throws IOException {

    Tally first = crowd.tally();
    long firstTicks = server.ticks();
    long firstInputs = server.inputs();
    long startNanos = System.nanoTime();
    CpuTime before = CpuTime.now();
    sleepUntil(startNanos + length.toNanos());
    Tally last = crowd.tally();
    long ticks = server.ticks() - firstTicks;
    double inputs = (double) (server.inputs() - firstInputs);
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    CpuTime after = CpuTime.now();

    double sent = (double) (last.sent - first.sent);
    double received = (double) (last.received - first.received);
    double served = Math.min(received, (double) ticks * clients);
    if (last.playing < clients || served == 0 || sent == 0 || inputs == 0) {
      throw new IOException("the server lost clients; use fewer, or a quieter machine");
    }
    if (Math.min(sent, received) < FULL_PACE_SHARE * clients * seconds * Size.TICK_RATE) {
      System.err.println("warning: this machine did not keep 60 Hz, so the figures do not compare");
    }
    long compilerNanos = after.nanosSince(before, name -> name.contains("CompilerThre"));
    long readingNanos = after.nanosSince(before, server::onlyReads);
    long otherNanos = after.nanosSince(before, name -> true) - compilerNanos - readingNanos;
    return new Load(
        readingNanos / inputs + otherNanos / served,
        compilerNanos / served,
        ticks / seconds,
        inputs / ticks / clients,
        sent / ticks / clients,
        received / ticks / clients,
        (last.sentBytes - first.sentBytes) / sent,
        (last.receivedBytes - first.receivedBytes) / received);
  }

  private static void sleepUntil(long deadlineNanos) {
    while (deadlineNanos - System.nanoTime() > 0) {
      LockSupport.parkNanos(deadlineNanos - System.nanoTime());
    }
  }
}
