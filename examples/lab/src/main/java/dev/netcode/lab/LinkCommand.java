package dev.netcode.lab;

import com.google.gson.Gson;
import dev.netcode.testkit.network.Route;
import dev.netcode.transport.Disconnect;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "link",
    description = {
      "Measure how long inputs wait, and how far behind others are drawn, on a network.",
      "A client plays at 60 ticks a second in virtual time. The figures cover the whole trace after"
          + " 3 s of warm-up. A preset, or a trace under 6 s, is played for 120 s. It exits with 1"
          + " if the connection does not last."
    },
    customSynopsis = {"lab.jar link [OPTIONS]", "       " + RouteOptions.SYNOPSIS},
    sortOptions = false)
// Picocli fills the fields.
@SuppressWarnings("NullAway.Init")
final class LinkCommand implements Callable<Integer> {
  static final Duration WARM_UP = Duration.ofSeconds(3);
  private static final Duration USUAL_LENGTH = Duration.ofMinutes(2);
  // Beyond this, a float no longer places the mover to within a few milliseconds.
  private static final Duration MAX_LENGTH = Duration.ofHours(12);

  @Spec CommandSpec spec;

  @Mixin RouteOptions routeOptions;

  @Option(names = "--fps", paramLabel = "N", description = "Frames a second. Default: 240.")
  double framesPerSecond = 240;

  @Option(
      names = "--snapshot-hz",
      paramLabel = "N",
      description = "Snapshots a second, which must divide 60. Default: 30.")
  int snapshotRate = 30;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Picks the faults and the phase of the frames. Default: 0.")
  long seed;

  @Option(names = "--json", description = "Print one JSON object, with shares from 0 to 1.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    Route route = routeOptions.route(spec.commandLine());
    Duration length = lengthOf(route);
    if (length.compareTo(MAX_LENGTH) > 0) {
      throw new ParameterException(
          spec.commandLine(),
          "the trace lasts %d hours; give at most %d, with times in milliseconds"
              .formatted(length.toHours(), MAX_LENGTH.toHours()));
    }
    try (LinkTrial trial = start(route)) {
      trial.run(WARM_UP);
      LinkFigures figures = trial.run(length.minus(WARM_UP));
      Disconnect disconnect = trial.disconnect();
      if (disconnect != null) {
        return fail("the connection did not last. " + disconnect);
      }
      if (Double.isNaN(figures.inputWaitMs() + figures.viewDelayMs())) {
        return fail("the game never got going: no input was on time, or no snapshot was drawn");
      }
      print(route, length, figures);
      return ExitCode.OK;
    }
  }

  /** Returns how long a route is played, warm-up included. */
  static Duration lengthOf(Route route) {
    Duration trace =
        Collections.max(List.of(route.up().traceDuration(), route.down().traceDuration()));
    return trace.compareTo(WARM_UP.multipliedBy(2)) < 0 ? USUAL_LENGTH : trace;
  }

  private LinkTrial start(Route route) {
    try {
      return new LinkTrial(route, framesPerSecond, snapshotRate, seed);
    } catch (IllegalArgumentException badRate) {
      throw new ParameterException(spec.commandLine(), badRate.getMessage(), badRate);
    }
  }

  private int fail(String message) {
    spec.commandLine().getErr().println("error: " + message);
    return ExitCode.SOFTWARE;
  }

  private void print(Route route, Duration length, LinkFigures figures) {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(new Gson().toJson(figures));
      return;
    }
    out.println("Route: " + route);
    out.printf(
        Locale.ROOT,
        "Played for %.1f s at %.4g fps and %d snapshots a second.%n",
        (double) length.toMillis() / 1000,
        framesPerSecond,
        snapshotRate);
    out.printf(Locale.ROOT, "mean input wait      %7.1f ms%n", figures.inputWaitMs());
    out.printf(Locale.ROOT, "late inputs          %7.2f %%%n", 100 * figures.lateInputShare());
    out.printf(Locale.ROOT, "mean view delay      %7.1f ms%n", figures.viewDelayMs());
    out.printf(
        Locale.ROOT, "extrapolated frames  %7.2f %%%n", 100 * figures.extrapolatedFrameShare());
    out.flush();
  }
}
