package dev.netcode.lab.faults;

import dev.netcode.testkit.report.Report;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs the experiment, prints its table and writes its files. */
@Command(
    name = "faults",
    description = "Predict and reconcile through a clean, an impaired and an overrun link.",
    footer = "Exits with 1 if a condition fails.",
    sortOptions = false)
// Picocli fills the fields.
@SuppressWarnings("NullAway.Init")
public final class FaultsCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--udp", description = "Use real sockets on loopback. Default: virtual time.")
  boolean udp;

  @Option(names = "--seed", paramLabel = "N", description = "Picks the faults. Default: 1.")
  long seed = 1;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the files go. Default: target/faults.")
  Path directory = Path.of("target", "faults");

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    createDirectory();
    progress("Seed " + seed + (udp ? ", over UDP on loopback." : ", in virtual time."));
    Experiment experiment = new Experiment(seed, udp);
    if (udp) {
      progress("Warming up");
      experiment.warmUp();
    }
    Report report = new Report("Fault experiment");
    List<Run> runs = new ArrayList<>();
    for (Scenario scenario : Scenario.values()) {
      progress("[%d/%d] %s".formatted(runs.size() + 1, Scenario.values().length, scenario.label()));
      Run run = run(experiment, scenario, report, out);
      Results.writeCsv(run, directory);
      runs.add(run);
    }
    Results.printTable(runs, out);
    if (udp) {
      out.printf(
          "The clean run led by an extra %d ms. Its longest frame on this machine took %d ms.%n",
          Experiment.CLEAN_LEAD.toMillis(), runs.get(0).trace().longestFrame().toMillis());
    }
    out.println("Files: " + directory.toAbsolutePath().normalize());
    out.println("Report: " + report.write(directory.resolve("report.html")).toUri());
    List<Run> failed = runs.stream().filter(run -> run.failure() != null).toList();
    failed.forEach(run -> out.println(run.scenario().label() + " failed: " + run.failure()));
    out.flush();
    return failed.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private Run run(Experiment experiment, Scenario scenario, Report report, PrintWriter out) {
    Run run = experiment.run(scenario, List.of(report.record(scenario.label())));
    if (!run.wasSpoiledByPause()) {
      return run;
    }
    out.printf(
        "This machine paused for %d ms and made inputs late, so that run was not clean: %s%n",
        run.trace().longestFrame().toMillis(), run.failure());
    out.println("Running it once more, under the same conditions.");
    out.flush();
    return experiment.run(scenario, List.of(report.record(scenario.label() + ", once more")));
  }

  private void createDirectory() throws IOException {
    try {
      Files.createDirectories(directory);
    } catch (IOException failure) {
      throw new IOException(
          "--out " + directory + " cannot be made a directory: " + failure, failure);
    }
  }

  private void progress(String line) {
    spec.commandLine().getErr().println(line);
    spec.commandLine().getErr().flush();
  }
}
