package dev.netcode.arena.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.netcode.arena.rules.Controls;
import dev.netcode.server.GameHost;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.HostedMatch;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.LocalServer;
import dev.netcode.udp.UdpServer;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The matches behind one UDP port, with their bots and meters. A client that names no match joins
 * the default match, which is named after the port.
 */
public final class ArenaHost implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ArenaHost.class);
  private static final long STALL_NANOS = Duration.ofSeconds(1).toNanos();

  private final Function<GameHost, GameServerBuilder<Controls>> rules;
  private final int botCount;
  private final MeterRegistry registry;
  private final String port;
  private final LocalServer transport;
  private final GameHost host;
  private final HostMeters meters;
  private final Thread thread;
  private final Map<String, Entry> matchesByLabel = new HashMap<>();
  private volatile long lastPollAtNanos = System.nanoTime() - STALL_NANOS;
  private volatile boolean finished;

  /**
   * Sets up a host, which owns the socket from now on.
   *
   * @param rules makes the server of each match
   */
  public ArenaHost(
      Function<GameHost, GameServerBuilder<Controls>> rules,
      UdpServer socket,
      int maxMatches,
      int botCount,
      MeterRegistry registry) {
    this.rules = rules;
    this.botCount = botCount;
    this.registry = registry;
    port = String.valueOf(socket.port());
    transport = LocalServer.alongside(socket);
    host =
        GameHost.builder()
            .onDemand(this::openOnDemand)
            .defaultMatch(port)
            .maxMatches(maxMatches)
            .build(new WatchedTransport(transport, () -> lastPollAtNanos = System.nanoTime()));
    meters = new HostMeters(host, port, registry);
    thread = new Thread(this::run, "host-" + port);
  }

  /** Opens the default match ahead of its players, and for good. Call it before {@link #start}. */
  public void openDefaultMatch() {
    MatchMeters matchMeters = new MatchMeters(port, registry);
    ArenaMatch match = newMatch(port, matchMeters);
    remember(port, new Entry(host.open(port, match.addTo(rules.apply(host))), match, matchMeters));
  }

  public void start() {
    thread.start();
  }

  /** Connects the player who hosts, inside this process. */
  public ClientTransport connect() {
    return transport.connect();
  }

  public GameHost gameHost() {
    return host;
  }

  /**
   * Says whether the host's thread runs and, if there are matches, at least one of them ticks. One
   * stuck match is no reason to have the others killed.
   */
  public synchronized boolean isTicking() {
    forgetEndedMatches();
    return isRecent(lastPollAtNanos)
        && (matchesByLabel.isEmpty()
            || matchesByLabel.values().stream().anyMatch(Entry::isTicking));
  }

  /** Takes no newcomers, gives the rounds this long to end, and then disconnects everyone. */
  public void stop(Duration grace) {
    host.drain();
    if (thread.isAlive() && !grace.isZero()) {
      LOG.info("Draining port {} for up to {} s", port, grace.toSeconds());
    }
    try {
      NANOSECONDS.timedJoin(thread, grace.toNanos());
    } catch (InterruptedException impatience) {
      Thread.currentThread().interrupt();
    }
    host.close();
  }

  /** Waits for the end, and returns false if the host crashed. */
  public boolean await() throws InterruptedException {
    thread.join();
    return finished;
  }

  @Override
  public void close() {
    host.close();
  }

  /** Returns the labels of the matches that should be ticking, or the port if the host is stuck. */
  synchronized List<String> stalled() {
    forgetEndedMatches();
    if (!finished && !isRecent(lastPollAtNanos)) {
      return List.of(port);
    }
    return matchesByLabel.entrySet().stream()
        .filter(each -> !each.getValue().isTicking())
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  synchronized void refreshMeters() {
    forgetEndedMatches();
    meters.registerDrops();
  }

  private void run() {
    host.run(work -> new Thread(work, "matches-" + port));
    finished = true;
  }

  private synchronized GameServerBuilder<Controls> openOnDemand(HostedMatch hosted) {
    String label = hosted.name().equals(port) ? port : port + "/" + hosted.name();
    forgetEndedMatches();
    // An earlier match of the same name may still be closing.
    Entry earlier = matchesByLabel.remove(label);
    if (earlier != null) {
      earlier.meters.remove();
    }
    MatchMeters matchMeters = new MatchMeters(label, registry);
    ArenaMatch match = newMatch(hosted.name(), matchMeters);
    remember(label, new Entry(hosted, match, matchMeters));
    return match.addTo(rules.apply(host)).onTick(world -> match.closeIfDeserted(world, hosted));
  }

  private ArenaMatch newMatch(String name, MatchMeters matchMeters) {
    return new ArenaMatch(new Bots(transport, name, botCount), matchMeters::recordTick);
  }

  private synchronized void remember(String label, Entry entry) {
    entry.meters.follow(entry.hosted);
    matchesByLabel.put(label, entry);
  }

  private void forgetEndedMatches() {
    for (var entries = matchesByLabel.values().iterator(); entries.hasNext(); ) {
      Entry entry = entries.next();
      if (!entry.hosted.isOpen()) {
        entry.meters.remove();
        entries.remove();
      }
    }
  }

  private static boolean isRecent(long atNanos) {
    return System.nanoTime() - atNanos < STALL_NANOS;
  }

  private record Entry(HostedMatch hosted, ArenaMatch match, MatchMeters meters) {
    boolean isTicking() {
      return isRecent(match.lastTickAtNanos());
    }
  }
}
