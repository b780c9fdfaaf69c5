package dev.netcode.benchmarks.capacity;

import dev.netcode.benchmarks.output.Console;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures three servers in turn, in this process, with their clients in another. */
@Command(
    name = "capacity",
    showDefaultValues = true,
    description =
        "Compares the server's CPU time with KryoNet's and with that of bare sockets and AES-GCM,"
            + " at 60 Hz over UDP on loopback. One size takes 100 s. It needs Linux.")
public final class CapacityCommand implements Callable<Integer> {
  /** The smallest size comes last, because on its own it would take minutes to warm up the JIT. */
  private static final List<Size> TABLE =
      List.of(new Size(250, 32), new Size(1000, 32), new Size(200, 200), new Size(64, 64));

  /** Before the table, each server plays at this size unmeasured, for the JIT compiler. */
  private static final Size REHEARSAL = new Size(250, 32);

  @Mixin Size size = new Size();
  @Mixin Links links = new Links();

  @Option(
      names = "--table",
      description = "Measure the manual's four sizes instead of one. It takes 8 minutes.")
  boolean table;

  @Option(
      names = "--short",
      description = "Warm up for 10 s and measure for 4, instead of 20 and 10. It halves the time.")
  boolean brief;

  @Option(
      names = "--matches",
      paramLabel = "M",
      description =
          "Share the clients among this many matches of one host, and leave KryoNet out. 0 is a single server.")
  int matches;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "The threads that update a host's matches.")
  int workers = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--io-threads",
      paramLabel = "N",
      description = "The threads that encrypt and send for a host.")
  int ioThreads = 1;

  @Mixin Console console = new Console();

  /** A host beside the floor. Its load has the split between its threads. */
  record HostFigures(
      int matches,
      int clients,
      int visible,
      String links,
      long nanosPerClientTick,
      long floorNanosPerClientTick,
      double timesTheFloor,
      Load netcode,
      Load floor) {}

  /** The count that was measured includes the client's own player. */
  record Figures(
      int clients,
      int visible,
      String links,
      double measuredVisible,
      long nanosPerClientTick,
      long kryonetNanosPerClientTick,
      long floorNanosPerClientTick,
      Load netcode,
      Load kryonet,
      Load floor) {

    String tableRow() {
      return String.format(
          Locale.ROOT,
          "| %,d, %d | %.1f | %.1f | %.1f | %.2f | %.2f | %.0f | %.0f%% | %s |",
          clients,
          visible,
          nanosPerClientTick / 1e3,
          kryonetNanosPerClientTick / 1e3,
          floorNanosPerClientTick / 1e3,
          (double) nanosPerClientTick / kryonetNanosPerClientTick,
          (double) nanosPerClientTick / floorNanosPerClientTick,
          netcode.downBytes(),
          100 * kryonet.inputsPerClientTick(),
          netcode.keptPace() && kryonet.keptPace() && floor.keptPace() ? "yes" : "no");
    }
  }

  @Override
  public Integer call() throws IOException {
    size.check(console);
    Load.requireEpoll();
    Duration measured = Duration.ofSeconds(brief ? 4 : 10);
    if (matches != 0) {
      console.print(compareHost(measured));
      return 0;
    }
    if (!table) {
      console.print(compare(size, measured));
      return 0;
    }
    console.printHeading(
        "| clients, visible | ours, microseconds for each client and tick | KryoNet | floor"
            + " | of KryoNet | of the floor | our bytes a snapshot | inputs that KryoNet read"
            + " | all kept 60 Hz |");
    console.printHeading("|---|--:|--:|--:|--:|--:|--:|--:|---|");
    compare(REHEARSAL, Duration.ofSeconds(1));
    int status = 0;
    for (Size row : TABLE) {
      try {
        Figures figures = compare(row, measured);
        console.printRow(figures, figures.tableRow());
      } catch (IOException failure) {
        // A size that is too large for this machine must not cost the other rows.
        System.err.println("error: at " + row.clients + " clients, " + failure.getMessage());
        status = 1;
      }
    }
    return status;
  }

  private Figures compare(Size size, Duration length) throws IOException {
    Load netcode = measure(() -> new NetcodeServer(size), size, length);
    Load kryonet = measure(() -> new KryoServer(size), size, length);
    Load floor = measureFloor(netcode, size, length);
    return new Figures(
        size.clients,
        size.visible,
        links.name(),
        netcode.measuredVisible(),
        Math.round(netcode.nanosPerClientTick()),
        Math.round(kryonet.nanosPerClientTick()),
        Math.round(floor.nanosPerClientTick()),
        netcode,
        kryonet,
        floor);
  }

  private HostFigures compareHost(Duration length) throws IOException {
    console.requireBetween("--matches", matches, 0, size.clients);
    console.requireBetween("--workers", workers, 1, 1024);
    console.requireBetween("--io-threads", ioThreads, 1, 64);
    console.require(!table, "--table measures single servers. Use it or --matches.");
    console.require(
        size.clients % matches == 0,
        "--clients must be a multiple of --matches, so that the matches are equal.");
    Load netcode = measure(() -> new NetcodeHost(size, matches, workers, ioThreads), size, length);
    Load floor = measureFloor(netcode, size, length);
    return new HostFigures(
        matches,
        size.clients,
        size.visible,
        links.name(),
        Math.round(netcode.nanosPerClientTick()),
        Math.round(floor.nanosPerClientTick()),
        netcode.nanosPerClientTick() / floor.nanosPerClientTick(),
        netcode,
        floor);
  }

  private Load measureFloor(Load netcode, Size size, Duration length) throws IOException {
    int inputBytes = (int) Math.round(netcode.upBytes());
    int snapshotBytes = (int) Math.round(netcode.downBytes());
    return measure(() -> new FloorServer(size.clients, inputBytes, snapshotBytes), size, length);
  }

  private Load measure(Starter starter, Size size, Duration length) throws IOException {
    // Each server starts from a heap that is empty, and that the collector sizes to it.
    ManagementFactory.getMemoryMXBean().gc();
    try (Contender server = starter.start();
        Crowd crowd = new Crowd(server, links)) {
      Load.warmUp(crowd, size.clients, Duration.ofSeconds(brief ? 10 : 20));
      return Load.measure(server, crowd, size.clients, length);
    }
  }

  private interface Starter {
    Contender start() throws IOException;
  }
}
