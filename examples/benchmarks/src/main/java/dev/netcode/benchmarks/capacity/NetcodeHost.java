package dev.netcode.benchmarks.capacity;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.game.Game;
import dev.netcode.server.GameHost;
import dev.netcode.server.ServerStats;
import dev.netcode.udp.UdpServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** This library, with the clients shared evenly among the matches of one host. */
final class NetcodeHost implements Contender {
  static final String HOST_THREAD = "host";
  static final String WORKER_THREAD = "worker";

  private final int clients;
  private final int matches;
  private final UdpServer transport;
  private final GameHost host;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  NetcodeHost(Size size, int matches, int workers, int ioThreads) {
    this.matches = matches;
    clients = size.clients;
    transport = NetcodeServer.transport(clients).threads(ioThreads).bind();
    host = GameHost.builder().maxMatches(matches).threads(workers).build(transport);
    Game<Move> game = Running.game().build();
    for (int match = 0; match < matches; match++) {
      host.open(
          matchName(match), NetcodeServer.server(game, new Size(clients / matches, size.visible)));
    }
    Thread thread = new Thread(() -> host.run(this::newWorker), HOST_THREAD);
    thread.setDaemon(true);
    thread.start();
  }

  static String matchName(int match) {
    return "match-" + match;
  }

  @Override
  public List<Object> crowdArguments() {
    return List.of("netcode", transport.port(), clients, matches);
  }

  /** Returns the ticks of the average match. */
  @Override
  public long ticks() {
    return host.stats().totals().ticks() / matches;
  }

  @Override
  public long inputs() {
    ServerStats totals = host.stats().totals();
    return totals.ticks() * (clients / matches) - totals.lateInputs();
  }

  @Override
  public void close() {
    host.close();
    closed.complete(true);
  }

  /** A spare worker outlives its work, because Linux forgets the CPU time of a thread that ends. */
  private Thread newWorker(Runnable work) {
    Thread thread =
        new Thread(
            () -> {
              work.run();
              closed.join();
            },
            WORKER_THREAD);
    thread.setDaemon(true);
    return thread;
  }
}
