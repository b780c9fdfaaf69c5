package dev.netcode.benchmarks.capacity;

import dev.netcode.benchmarks.output.Console;
import dev.netcode.server.ServerStats;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.HdrHistogram.Histogram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Keeps clients playing in real time, and watches the ticks and the heap. */
@Command(
    name = "hold",
    showDefaultValues = true,
    description = "Holds clients at 60 Hz over UDP on loopback, then stops. It needs Linux.")
public final class HoldCommand implements Callable<Integer> {
  @Mixin Size size = new Size();
  @Mixin Links links = new Links();

  @Option(
      names = "--warm-up-seconds",
      paramLabel = "N",
      description = "How long to play once all have joined, for the JIT.")
  int warmUpSeconds = 20;

  @Option(names = "--seconds", paramLabel = "N", description = "How long to measure after that.")
  int seconds = 60;

  @Mixin Console console = new Console();

  /** A tick is one update of the game's thread. The I/O thread encrypts and sends beside it. */
  record Figures(
      int clients,
      String links,
      double tickMedianMs,
      double tickP99Ms,
      double tickMaxMs,
      double tickCpuP99Ms,
      long overruns,
      long droppedTicks,
      double lateInputShare,
      long heapBytesPerClient,
      Load netcode) {}

  @Override
  public Integer call() throws IOException {
    size.check(console);
    console.requireBetween("--warm-up-seconds", warmUpSeconds, 1, 3600);
    console.requireBetween("--seconds", seconds, 1, 3600);
    Load.requireEpoll();
    try (NetcodeServer server = new NetcodeServer(size)) {
      long emptyBytes = liveHeapBytes();

      try (Crowd crowd = new Crowd(server, links)) {
        Load.warmUp(crowd, size.clients, Duration.ofSeconds(warmUpSeconds));
        ServerStats before = server.stats();
        server.tickNanos.reset();
        server.tickCpuNanos.reset();
        Load load = Load.measure(server, crowd, size.clients, Duration.ofSeconds(seconds));
        Histogram ticks = server.tickNanos.getIntervalHistogram();
        ServerStats after = server.stats();
        double clientTicks = (double) (after.ticks() - before.ticks()) * size.clients;
        console.print(
            new Figures(
                size.clients,
                links.name(),
                ticks.getValueAtPercentile(50) / 1e6,
                ticks.getValueAtPercentile(99) / 1e6,
                ticks.getMaxValue() / 1e6,
                server.tickCpuNanos.getIntervalHistogram().getValueAtPercentile(99) / 1e6,
                after.overruns() - before.overruns(),
                after.droppedTicks() - before.droppedTicks(),
                (after.lateInputs() - before.lateInputs()) / clientTicks,
                (liveHeapBytes() - emptyBytes) / size.clients,
                load));
      }
    }
    return 0;
  }

  private static long liveHeapBytes() {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return memory.getHeapMemoryUsage().getUsed();
  }
}
