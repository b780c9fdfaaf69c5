package dev.netcode.lab.faults;

import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes runs as a table and as CSV files. */
final class Results {
  private static final String ROW = "%-8s %6s %5s %5s %6s %5s %5s %8s %10s %8s  %s%n";
  private static final CSVFormat CSV =
      CSVFormat.DEFAULT
          .builder()
          .setRecordSeparator('\n')
          .setHeader(
              "client",
              "input_tick",
              "server_tick",
              "outcome",
              "correction",
              "replayed",
              "first_replayed_tick",
              "misses",
              "resets",
              "cause")
          .get();

  private Results() {}

  static void printTable(List<Run> runs, PrintWriter out) {
    out.printf(
        ROW,
        "run",
        "client",
        "ticks",
        "keep",
        "replay",
        "reset",
        "adopt",
        "replayed",
        "correction",
        "jump",
        "verdict");
    for (Run run : runs) {
      for (Trace.Client client : run.trace().clients) {
        out.printf(
            ROW,
            run.scenario().label(),
            client.index,
            client.ticks.size(),
            client.count(Outcome.KEEP),
            client.count(Outcome.REPLAY),
            client.count(Outcome.RESET),
            client.count(Outcome.ADOPT),
            client.ticks.stream().mapToInt(TickReport::replayed).sum(),
            metres(client.ticks.stream().mapToDouble(TickReport::correction).max().orElse(0)),
            metres(client.largestJump),
            run.failure() == null ? "pass" : "FAIL");
      }
    }
    out.println();
    out.println("replayed: inputs simulated again. correction: the largest.");
    out.println("jump: the most that a player's runner moved in one frame beyond its speed.");
  }

  static void writeCsv(Run run, Path directory) throws IOException {
    Path file = directory.resolve(run.scenario().label() + ".csv");
    try (CSVPrinter csv = CSV.print(file, StandardCharsets.UTF_8)) {
      for (Trace.Client client : run.trace().clients) {
        for (TickReport tick : client.ticks) {
          csv.printRecord(
              client.index,
              tick.inputTick(),
              tick.serverTick(),
              word(tick.outcome()),
              String.format(Locale.ROOT, "%.6f", tick.correction()),
              tick.replayed(),
              tick.firstReplayedTick(),
              tick.misses(),
              tick.resets(),
              tick.corrections().stream()
                  .map(correction -> word(correction.cause()))
                  .collect(Collectors.joining(" ")));
        }
      }
    }
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static String metres(double distance) {
    return String.format(Locale.ROOT, "%.3f m", distance);
  }
}
