package dev.netcode.lab;

import com.google.gson.Gson;
import dev.netcode.testkit.network.Route;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "hits",
    description = {
      "Measure how often the server agrees with a shooter about what was hit.",
      "For 4 minutes of virtual time a client shoots at the drawn centres of targets that are 0.4 m"
          + " wide and dodge at 10 m/s."
    },
    sortOptions = false)
// Picocli fills the fields.
@SuppressWarnings("NullAway.Init")
final class HitsCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--round-trip-ms", paramLabel = "N", description = "Default: 150.")
  long roundTripMillis = 150;

  @Option(
      names = "--loss",
      paramLabel = "SHARE",
      description = "Each way, from 0 to 1. Default: 0.02.")
  double loss = 0.02;

  @Option(names = "--seed", paramLabel = "N", description = "Picks faults and dodges. Default: 0.")
  long seed;

  @Option(names = "--json", description = "Print one JSON object, with shares from 0 to 1.")
  boolean json;

  @Override
  public Integer call() {
    HitTrial.Figures figures = HitTrial.run(route(), seed);
    if (figures.shots() == 0) {
      spec.commandLine().getErr().println("error: the client never saw a target on this link");
      return ExitCode.SOFTWARE;
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(new Gson().toJson(figures));
    } else {
      out.printf(
          Locale.ROOT,
          "shots                        %d%nagreementShare               %.4f%nagreementShareWithoutRewind  %.4f%n",
          figures.shots(),
          figures.agreementShare(),
          figures.agreementShareWithoutRewind());
    }
    out.flush();
    return ExitCode.OK;
  }

  private Route route() {
    try {
      return Route.roundTrip(Duration.ofMillis(roundTripMillis)).withLoss(loss);
    } catch (IllegalArgumentException senseless) {
      throw new ParameterException(spec.commandLine(), senseless.getMessage(), senseless);
    }
  }
}
