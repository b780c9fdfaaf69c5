package dev.netcode.benchmarks.capacity;

import dev.netcode.benchmarks.output.Console;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Measures three servers in turn, in this process, with their clients in another. */
@Command(
    name = "capacity",
    showDefaultValues = true,
    description =
        "Compares the server's CPU time with KryoNet's and with that of bare sockets and AES-GCM,"
            + " at 60 Hz over UDP on loopback. It takes 43 s, and needs Linux.")
public final class CapacityCommand implements Callable<Integer> {
  private static final Duration MEASURED = Duration.ofSeconds(4);

  // Seconds from the start. This library has the most to compile, and handshakes to make.
  private static final int NETCODE_WARM_SECONDS = 20;
  private static final int KRYONET_WARM_SECONDS = 30;
  private static final int FLOOR_WARM_SECONDS = 38;

  @Mixin Size size = new Size();
  @Mixin Console console = new Console();

  private final long startNanos = System.nanoTime();
  private double measuredVisible;

  /** The count that was measured includes the client's own player. */
  record Figures(
      int clients,
      int visible,
      double measuredVisible,
      long nanosPerClientTick,
      long kryonetNanosPerClientTick,
      long floorNanosPerClientTick,
      Load netcode,
      Load kryonet,
      Load floor) {}

  @Override
  public Integer call() throws IOException {
    size.check(console);

    Load.requireEpoll();
    Load netcode = measure(() -> new NetcodeServer(size), NETCODE_WARM_SECONDS);
    double seen = measuredVisible;
    Load kryonet = measure(() -> new KryoServer(size), KRYONET_WARM_SECONDS);
    Load floor =
        measure(
            () ->
                new FloorServer(
                    size.clients,
                    (int) Math.round(netcode.upBytes()),
                    (int) Math.round(netcode.downBytes())),
            FLOOR_WARM_SECONDS);
    console.print(
        new Figures(
            size.clients,
            size.visible,
            seen,
            Math.round(netcode.nanosPerClientTick()),
            Math.round(kryonet.nanosPerClientTick()),
            Math.round(floor.nanosPerClientTick()),
            netcode,
            kryonet,
            floor));
    return 0;
  }

  private Load measure(Starter starter, int warmSeconds) throws IOException {
    // Each server starts from a heap that is empty, and that the collector sizes to it.
    ManagementFactory.getMemoryMXBean().gc();
    try (Contender server = starter.start();
        Crowd crowd = new Crowd(server)) {
      Load.warmUp(crowd, size.clients, startNanos + Duration.ofSeconds(warmSeconds).toNanos());
      Load load = Load.measure(server, crowd, size.clients, MEASURED);
      measuredVisible = crowd.tally().visible();
      return load;
    }
  }

  private interface Starter {
    Contender start() throws IOException;
  }
}
