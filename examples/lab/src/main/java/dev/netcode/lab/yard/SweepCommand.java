package dev.netcode.lab.yard;

import com.google.gson.Gson;
import dev.netcode.testkit.sweep.Sweep;
import dev.netcode.testkit.sweep.SweepFailure;
import dev.netcode.testkit.sweep.SweepResult;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code sweep} command. */
@Command(
    name = "sweep",
    description = {
      "Play a game that uses every feature under the faults of many seeds, on all cores.",
      "Each seed has 3 clients, some guests and 25 virtual seconds. The first failure is shrunk to the faults"
          + " that it needs. It exits with 1 if any seed fails."
    },
    sortOptions = false)
// Picocli fills the fields.
@SuppressWarnings("NullAway.Init")
public final class SweepCommand implements Callable<Integer> {
  private static final int PROGRESS_LINES = 20;
  private static final int MAX_SEEDS_PER_LINE = 200;
  private static final int MAX_FAILURES_LISTED = 20;

  @Spec CommandSpec spec;

  @Option(names = "--seeds", paramLabel = "N", description = "How many seeds. Default: 200.")
  int seeds = 200;

  @Option(names = "--first-seed", paramLabel = "K", description = "The first seed. Default: 0.")
  long firstSeed;

  @Option(
      names = "--only",
      paramLabel = "SEED:FAULTS",
      description = "Run nothing but the reproduction that a failure printed.")
  @Nullable String only;

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "Where a failure's report goes. Default: the current folder.")
  Path folder = Path.of("");

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  SweepCommand() {}

  @Override
  public Integer call() {
    SweepResult result = run();
    List<SweepFailure> failures = result.failures();
    explain(failures, json ? spec.commandLine().getErr() : spec.commandLine().getOut());
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      List<String> reproductions = failures.stream().map(SweepFailure::reproduction).toList();
      out.println(new Gson().toJson(new Figures(result.seeds(), failures.size(), reproductions)));
    } else {
      out.println("seeds     " + result.seeds());
      out.println("failures  " + failures.size());
    }
    return failures.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private SweepResult run() {
    try {
      Sweep sweep =
          Yard.sweep()
              .seeds(seeds)
              .firstSeed(firstSeed)
              .reportsIn(folder)
              .threads(Runtime.getRuntime().availableProcessors())
              .onProgress(this::showProgress);
      return (only == null ? sweep : sweep.only(only)).run();
    } catch (IllegalArgumentException badOption) {
      throw new ParameterException(spec.commandLine(), badOption.getMessage(), badOption);
    }
  }

  private void showProgress(int done, List<Long> failed) {
    int step = Math.max(1, Math.min(MAX_SEEDS_PER_LINE, seeds / PROGRESS_LINES));
    if (done % step == 0 || done == seeds) {
      String named =
          failed.isEmpty()
              ? ""
              : ": " + failed.subList(0, Math.min(failed.size(), MAX_FAILURES_LISTED));
      spec.commandLine()
          .getErr()
          .println(done + " of " + seeds + " seeds, " + failed.size() + " failed" + named);
    }
  }

  private static void explain(List<SweepFailure> failures, PrintWriter out) {
    if (failures.isEmpty()) {
      return;
    }
    out.println(failures.get(0).describe());
    out.println("To reproduce it: lab.jar sweep --only " + failures.get(0).reproduction());
    failures.stream()
        .limit(MAX_FAILURES_LISTED)
        .skip(1)
        .forEach(other -> out.println(other.describe().lines().findFirst().orElseThrow()));
  }

  private record Figures(int seeds, int failures, List<String> reproductions) {}
}
