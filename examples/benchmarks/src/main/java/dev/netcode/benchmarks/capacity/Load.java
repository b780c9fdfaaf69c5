package dev.netcode.benchmarks.capacity;

import io.netty.channel.epoll.Epoll;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a server spent on its clients for a while, and evidence that it served them. A client tick
 * is one tick of the server for one client, whether or not that client's input arrived and was
 * read.
 *
 * @param nanosPerClientTick all threads but the JIT compiler's
 * @param gameNanosPerClientTick the part of that on the game's thread, which the floor lacks
 * @param collectorNanosPerClientTick the part of that on the threads of the default collector
 * @param compilerNanosPerClientTick the JIT compiler's, which a server that has run for long is rid
 *     of
 * @param keptPace whether the clients' inputs and the server's snapshots both came at 60 Hz
 * @param inputsPerClientTick those that the server used
 * @param measuredVisible the players that a decoding client sees, or 0 if none decodes
 * @param upBytes what a client hands to its transport for one datagram
 */
record Load(
    double nanosPerClientTick,
    double gameNanosPerClientTick,
    double collectorNanosPerClientTick,
    double compilerNanosPerClientTick,
    boolean keptPace,
    double ticksPerSecond,
    double inputsPerClientTick,
    double upDatagramsPerClientTick,
    double snapshotsPerClientTick,
    double measuredVisible,
    double upBytes,
    double downBytes,
    Share hostThread,
    Share workers,
    Share ioThreads) {

  /** What some threads cost. A wake-up is each time that one of them was given a core. */
  record Share(double nanosPerClientTick, double wakeUpsPerSecond) {}

  private static final double FULL_PACE_SHARE = 0.95;
  private static final long JOIN_POLL_NANOS = 100_000_000;

  static void requireEpoll() throws IOException {
    if (!Epoll.isAvailable()) {
      throw new IOException("this needs Linux with epoll: " + Epoll.unavailabilityCause());
    }
  }

  /** Waits until every client has joined, and then lets them play for the given time. */
  static void warmUp(Crowd crowd, int clients, Duration length) throws IOException {
    long deadlineNanos = System.nanoTime() + CrowdProcess.PATIENCE.toNanos();
    for (int playing = crowd.tally().playing; playing < clients; playing = crowd.tally().playing) {
      if (System.nanoTime() - deadlineNanos > 0) {
        throw new IOException(
            "only %d of %d clients joined in time; use fewer, or a quieter machine"
                .formatted(playing, clients));
      }
      LockSupport.parkNanos(JOIN_POLL_NANOS);
    }
    sleepUntil(System.nanoTime() + length.toNanos());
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

    double clientTicks = (double) ticks * clients;
    double sent = (double) (last.sent - first.sent);
    double received = (double) (last.received - first.received);
    if (last.playing < clients || received == 0 || sent == 0 || ticks == 0) {
      throw new IOException("the server lost clients; use fewer, or a quieter machine");
    }
    boolean keptPace =
        Math.min(clientTicks, Math.min(sent, received))
            >= FULL_PACE_SHARE * clients * seconds * Size.TICK_RATE;
    if (!keptPace) {
      System.err.printf(
          "warning: %s and its %d clients did not keep 60 Hz, so the figures do not compare%n",
          server.crowdArguments().get(0), clients);
    }
    Function<Predicate<String>, Share> share =
        names ->
            new Share(
                after.nanosSince(before, names) / clientTicks,
                after.runsSince(before, names) / seconds);
    long compilerNanos = after.nanosSince(before, name -> name.contains("CompilerThre"));
    return new Load(
        (after.nanosSince(before, name -> true) - compilerNanos) / clientTicks,
        after.nanosSince(before, Ticker.THREAD_NAME::equals) / clientTicks,
        after.nanosSince(before, name -> name.matches("(GC|G1|VM Thread).*")) / clientTicks,
        compilerNanos / clientTicks,
        keptPace,
        ticks / seconds,
        inputs / clientTicks,
        sent / clientTicks,
        received / clientTicks,
        last.visible(),
        (last.sentBytes - first.sentBytes) / sent,
        (last.receivedBytes - first.receivedBytes) / received,
        share.apply(NetcodeHost.HOST_THREAD::equals),
        share.apply(NetcodeHost.WORKER_THREAD::equals),
        share.apply(name -> name.matches("(netcode-udp|multiThreadIo).*")));
  }

  private static void sleepUntil(long deadlineNanos) {
    while (deadlineNanos - System.nanoTime() > 0) {
      LockSupport.parkNanos(deadlineNanos - System.nanoTime());
    }
  }
}
