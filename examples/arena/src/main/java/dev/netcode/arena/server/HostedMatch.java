package dev.netcode.arena.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.netcode.arena.rules.Controls;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerStats;
import dev.netcode.transport.LocalServer;
import dev.netcode.udp.UdpServer;
import java.time.Duration;
import java.util.function.LongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One match with its bots, running on a thread of its own. */
public final class HostedMatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HostedMatch.class);
  private static final long STALL_NANOS = Duration.ofSeconds(1).toNanos();

  private final String name;
  private final GameServer<Controls> server;
  private final Thread thread;
  private volatile LongConsumer tickTimes = nanos -> {};
  private volatile long lastTickAtNanos = System.nanoTime() - STALL_NANOS;
  private volatile boolean finished;

  /** Starts the match, which owns the socket from now on, and is named after its port. */
  public HostedMatch(GameServerBuilder<Controls> rules, UdpServer socket, int botCount) {
    name = String.valueOf(socket.port());
    LocalServer transport = LocalServer.alongside(socket);
    Bots bots = new Bots(transport, botCount);
    server = rules.onTick(bots::play).onTickTime(this::ticked).build(transport);
    thread = new Thread(this::run, "match-" + name);
    thread.start();
  }

  /** Takes no newcomers, gives the round this long to end, and then disconnects everyone. */
  public void stop(Duration grace) {
    server.drain();
    if (thread.isAlive() && !grace.isZero()) {
      LOG.info("Draining match {} for up to {} s", name, grace.toSeconds());
    }
    try {
      NANOSECONDS.timedJoin(thread, grace.toNanos());
    } catch (InterruptedException impatience) {
      Thread.currentThread().interrupt();
    }
    server.close();
  }

  /** Waits for the end, and returns false if the match crashed. */
  public boolean await() throws InterruptedException {
    thread.join();
    return finished;
  }

  @Override
  public void close() {
    server.close();
  }

  String name() {
    return name;
  }

  ServerStats stats() {
    return server.stats();
  }

  /** Says whether it should be ticking but is not: it is starting, stuck or has crashed. */
  boolean isStalled() {
    return !finished && System.nanoTime() - lastTickAtNanos >= STALL_NANOS;
  }

  void reportTickTimesTo(LongConsumer listener) {
    tickTimes = listener;
  }

  private void run() {
    try (server) {
      server.run();
      finished = true;
    }
  }

  private void ticked(long busyNanos) {
    lastTickAtNanos = System.nanoTime();
    tickTimes.accept(busyNanos);
    new TickEvent(busyNanos).commit();
  }
}
