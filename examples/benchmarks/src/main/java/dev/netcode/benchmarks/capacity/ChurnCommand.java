package dev.netcode.benchmarks.capacity;

import com.sun.management.ThreadMXBean;
import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.benchmarks.output.Console;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.server.GameHost;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualNetwork;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Opens and ends matches on one host, and watches the heap. */
@Command(
    name = "churn",
    showDefaultValues = true,
    description =
        "Has clients open matches on one host, play and leave, in virtual time. It prints the heap after each fifth of them, and what opening a match costs.")
public final class ChurnCommand implements Callable<Integer> {
  private static final int PARTS = 5;
  private static final int AT_ONCE = 20;
  private static final int PLAYED_FRAMES = 30;
  private static final Duration FRAME = Duration.ofNanos(Size.TICK_NANOS);

  @Option(
      names = "--matches",
      paramLabel = "N",
      description = "How many open and end. It is rounded down to hundreds.")
  int matches = 10_000;

  @Mixin Console console = new Console();

  private final Game<Move> game = Running.game().build();
  private final VirtualNetwork network = new VirtualNetwork(1);
  private int named;

  /**
   * The growth leaves out the first fifth, in which classes are loaded. Opening is timed
   * afterwards, in CPU time.
   */
  record Figures(
      long matchesEnded,
      List<Long> heapBytes,
      double growthBytesPerMatch,
      double openMicros,
      long openAllocatedBytes) {}

  @Override
  public Integer call() {
    console.requireBetween("--matches", matches, PARTS * AT_ONCE, 10_000_000);
    int rounds = matches / PARTS / AT_ONCE;
    try (GameHost host =
        GameHost.builder()
            .onDemand(match -> server())
            .endWhenEmpty(Duration.ZERO)
            .build(network.server())) {
      List<Long> heap = new ArrayList<>();
      for (int part = 0; part < PARTS; part++) {
        for (int round = 0; round < rounds; round++) {
          playRound(host);
        }
        // The timers of closed connections run out.
        network.advance(Duration.ofMinutes(1));
        heap.add(collectedHeapBytes());
      }
      long ended = host.stats().matchesEnded();

      ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      int opened = host.stats().freeMatchSlots();
      long startBytes = thread.getCurrentThreadAllocatedBytes();
      long startNanos = thread.getCurrentThreadCpuTime();
      for (int left = opened; left > 0; left--) {
        host.open(NetcodeHost.matchName(named++), server());
      }
      double micros = (thread.getCurrentThreadCpuTime() - startNanos) / 1e3 / opened;
      long bytes = (thread.getCurrentThreadAllocatedBytes() - startBytes) / opened;
      double growth =
          (double) (heap.get(PARTS - 1) - heap.get(0)) / ((PARTS - 1) * rounds * AT_ONCE);
      console.print(new Figures(ended, heap, growth, micros, bytes));
    }
    return 0;
  }

  /**
   * Returns the heap as a full collection left it, without the space that threads have reserved
   * since.
   */
  private static long collectedHeapBytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }

  private GameServerBuilder<Move> server() {
    return GameServer.builder(game).onJoin(player -> player.spawn(Runner.at(Running.room(0))));
  }

  private void playRound(GameHost host) {
    List<GameClient<Move>> clients = new ArrayList<>();
    while (clients.size() < AT_ONCE) {
      clients.add(
          GameClient.builder(game)
              .match(NetcodeHost.matchName(named++))
              .onDisconnect(why -> {})
              .build(network.connect(Route.PERFECT)));
    }
    for (int frame = 0; frame < PLAYED_FRAMES; frame++) {
      clients.forEach(client -> client.update(game.blankInput()));
      network.advance(FRAME);
      host.update();
    }
    if (host.stats().totals().players() != AT_ONCE) {
      throw new IllegalStateException("Not every client has joined its match.");
    }
    clients.forEach(GameClient::close);
    while (!host.matches().isEmpty()) {
      network.advance(FRAME);
      host.update();
    }
  }
}
