package dev.netcode.server;

import dev.netcode.simulation.UpdateGuard;
import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.MatchNames;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs many matches behind one transport, each with a {@link GameServer} of its own. Call {@link
 * #run}, or {@link #update} from a loop of your own. Any thread may call the other methods.
 *
 * <p>A match's hooks and motors run on one thread at a time, but not always on the same one.
 */
public final class GameHost implements AutoCloseable {
  // New clients are looked at this often even if no match is due.
  private static final long IDLE_NANOS = 10_000_000;

  // Finished updates wait no longer than this for the rest before their datagrams are sent.
  private static final long COLLECT_NANOS = 2_000_000;
  private static final long CLOSE_NANOS = 10_000_000_000L;

  // Each stands in for a worker that a slow match holds.
  private static final int MAX_SPARE_THREADS = 32;
  private static final long SPARE_NANOS = 1_000_000_000;

  private final ServerTransport transport;
  private final int threads;
  private final MatchDirectory matches;
  private final PendingConnections entrance;
  private final MatchScheduler scheduler;
  private final Function<Connection, Receiver> acceptor;
  private final Consumer<MatchRunner> scheduling;
  private final UpdateGuard guard = new UpdateGuard(this::shutDown);
  private final Set<Thread> workerThreads = ConcurrentHashMap.newKeySet();
  private @Nullable ThreadPoolExecutor workers;
  private volatile boolean closeWanted;
  private long polledNanos;
  private long poolNeededNanos;

  GameHost(GameHostBuilder settings, ServerTransport transport) {
    this.transport = transport;
    threads = settings.threads;
    polledNanos = transport.nanoTime();
    ProblemReporter problems = new ProblemReporter(settings.onProblem);
    matches = new MatchDirectory(settings, transport, problems);
    entrance =
        new PendingConnections(
            new HostEntrance(matches, settings.defaultMatch, transport::nanoTime),
            settings.admission);
    scheduler = new MatchScheduler(matches, problems, transport.nanoTime());
    acceptor = entrance::accept;
    scheduling = scheduler::schedule;
  }

  /** Starts setting up a host. */
  public static GameHostBuilder builder() {
    return new GameHostBuilder();
  }

  /**
   * Opens a match ahead of its players. Its {@code onStart} runs now, on this thread, and what that
   * throws is thrown. It stays open when empty, unless {@link HostedMatch#endWhenEmpty} is called.
   *
   * @param name 1 to 64 ASCII letters, digits and the characters {@code . _ -}, in either case
   * @throws IllegalStateException if the name is taken, or the host is full or closing
   */
  public HostedMatch open(String name, GameServerBuilder<?> server) {
    return matches.open(MatchNames.normalize(name), server).handle;
  }

  /** Returns the open match of a name, or null. */
  public @Nullable HostedMatch find(String name) {
    MatchRunner match =
        MatchNames.isValid(name.trim()) ? matches.find(MatchNames.normalize(name)) : null;
    return match == null ? null : match.handle;
  }

  /** Returns a new list of the open matches, oldest first. */
  public List<HostedMatch> matches() {
    return List.of(matches.all().stream().map(match -> match.handle).toArray(HostedMatch[]::new));
  }

  /**
   * Runs the matches on a pool of threads, and uses the transport on this one. It returns, with the
   * host closed, after {@link #close}, an interrupt, or the end of the last match after {@link
   * #drain}. While a slow match holds a thread, a spare one stands in for it.
   *
   * @param factory makes the pool's threads, as {@code Thread::new} does
   */
  public void run(ThreadFactory factory) {
    if (!guard.enter()) {
      return;
    }
    try {
      Thread own = Thread.currentThread();
      scheduler.onAllFinished(() -> LockSupport.unpark(own));
      workers = newPool(factory);
      while (!closeWanted && !own.isInterrupted() && !matches.isFinished()) {
        step(false);
        await();
      }
    } finally {
      guard.close();
      guard.leave();
    }
  }

  /**
   * Reads the network, and updates each match that is due, all on this thread. It does nothing once
   * the host is closed. Call it at {@link #nextTickNanos}, or more often.
   */
  public void update() {
    if (guard.enter()) {
      try {
        step(false);
      } finally {
        guard.leave();
      }
    }
  }

  /**
   * Returns when {@link #update} is next due, on the transport's clock. Call it on the thread that
   * updates.
   */
  public long nextTickNanos() {
    return scheduler.nextDueNanos(polledNanos + IDLE_NANOS);
  }

  /** Opens no more matches, and {@linkplain HostedMatch#drain drains} each one that is open. */
  public void drain() {
    matches.drain();
  }

  /** Says whether it is draining or closed. */
  public boolean isDraining() {
    return matches.isDraining();
  }

  /** Returns the figures of the host, with the sums of its matches'. */
  public HostStats stats() {
    Map<String, Long> drops = new HashMap<>(transport.drops());
    drops.put("refused-client", entrance.refused());
    drops.put("malformed-payload", entrance.malformed());
    return matches.stats(drops);
  }

  /**
   * Closes every match as {@link GameServer#close} does, and then the transport. It gives up on a
   * match whose update has not returned after 10 seconds. From a hook it takes effect afterwards,
   * and from any other thread it waits.
   */
  @Override
  public void close() {
    closeWanted = true;
    if (!workerThreads.contains(Thread.currentThread())) {
      guard.close();
    }
  }

  private void step(boolean everyMatch) {
    long nowNanos = transport.nanoTime();
    polledNanos = nowNanos;
    scheduler.collect(nowNanos);
    entrance.update(nowNanos);
    transport.poll(acceptor);
    matches.takeNew(scheduling);
    Executor executor = Runnable::run;
    if (workers != null) {
      resize(workers, threads + Math.min(scheduler.hogging(), MAX_SPARE_THREADS));
      executor = workers;
      transport.flush();
    }
    // The time is that of the poll, so that no match runs a tick without the inputs that came for
    // it.
    scheduler.dispatch(nowNanos, everyMatch, executor);
    if (workers == null) {
      scheduler.collect(transport.nanoTime());
      transport.flush();
    }
  }

  private void await() {
    long nowNanos = transport.nanoTime();
    LockSupport.parkNanos(
        scheduler.nextDueNanos(nowNanos + (scheduler.hasMatchesOut() ? COLLECT_NANOS : IDLE_NANOS))
            - nowNanos);
  }

  private ThreadPoolExecutor newPool(ThreadFactory factory) {
    ThreadFactory noting =
        work ->
            factory.newThread(
                () -> {
                  workerThreads.add(Thread.currentThread());
                  try {
                    work.run();
                  } finally {
                    workerThreads.remove(Thread.currentThread());
                  }
                });
    return new ThreadPoolExecutor(
        threads, threads, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), noting);
  }

  /**
   * Grows the pool at once, and shrinks it when it has been too large for a while. The maximum has
   * to follow, because an extra thread takes its turn at the work and so is never idle.
   */
  private void resize(ThreadPoolExecutor pool, int size) {
    int present = pool.getCorePoolSize();
    if (size > present) {
      pool.setMaximumPoolSize(size);
      pool.setCorePoolSize(size);
    } else if (size < present) {
      if (polledNanos - poolNeededNanos < SPARE_NANOS) {
        return;
      }
      pool.setCorePoolSize(size);
      pool.setMaximumPoolSize(size);
    }
    poolNeededNanos = polledNanos;
  }

  private void shutDown() {
    boolean interrupted = Thread.interrupted();
    try {
      matches.close();
      long deadlineNanos = transport.nanoTime() + CLOSE_NANOS;
      step(true);
      while (!matches.isFinished() && transport.nanoTime() - deadlineNanos < 0) {
        await();
        step(true);
      }
      scheduler.abandon(
          new Disconnect(Disconnect.Reason.SERVER_CLOSED, "The server has shut down."));
    } finally {
      if (workers != null) {
        workers.shutdownNow();
      }
      transport.close();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
