package dev.netcode.carball.measure;

import com.google.gson.Gson;
import dev.netcode.carball.measure.BotMatch.Totals;
import dev.netcode.carball.rules.Rules;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * Plays the game as it is, and the same game with every crate predicted. The two take turns second
 * by second on one thread, so that they meet the same compiled code and the same load.
 */
@Command(name = "measure", description = "Plays four bots in virtual time, and prints the costs.")
public final class MeasureCommand implements Runnable {
  @Option(names = "--crates", paramLabel = "N", description = "How many crates there are.")
  int crates = Rules.CRATES;

  @Option(names = "--round-trip-ms", paramLabel = "N", description = "Each client's round trip.")
  int roundTripMillis = 100;

  @Option(names = "--loss", paramLabel = "SHARE", description = "Datagrams lost, each way.")
  double loss = 0.01;

  @Option(names = "--seed", paramLabel = "N", description = "Picks the crates and the losses.")
  long seed = 1;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "Virtual time to measure, after a match of the same length to warm up.")
  int seconds = 30;

  @Option(names = "--json", description = "Prints one JSON object.")
  boolean json;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  CommandSpec spec;

  @Override
  public void run() {
    requireRange("--crates", crates, 0, 4000);
    requireRange("--round-trip-ms", roundTripMillis, 0, 1000);
    requireRange("--loss", loss, 0, 0.5);
    requireRange("--seconds", seconds, 1, 3600);
    play();
    Map<String, Number> figures = play();
    var out = spec.commandLine().getOut();
    if (json) {
      out.println(new Gson().toJson(figures));
    } else {
      figures.forEach((name, value) -> out.printf("%-34s %s%n", name, value));
    }
    out.flush();
  }

  private Map<String, Number> play() {
    Route route = Route.roundTrip(Duration.ofMillis(roundTripMillis)).withLoss(loss);
    BotMatch match = new BotMatch(crates, route, seed, /* predictingAll= */ false);
    BotMatch reference = new BotMatch(crates, route, seed, /* predictingAll= */ true);
    for (int second = 0; second < seconds; second++) {
      match.playSecond();
      reference.playSecond();
    }
    Totals near = match.totals();
    Totals all = reference.totals();
    double micros = near.client.micros();
    Map<String, Number> figures = new LinkedHashMap<>();
    figures.put("cpuShareOfPredictingAll", micros / all.client.micros());
    figures.put("libraryMicrosPerFrame", near.perFrame(micros - near.motor.micros()));
    figures.put("downBytesPerSecond", near.perSecond(near.payloadBytes));
    figures.put("downBytesPerSecondWithHeaders", near.perSecond(near.wireBytes));
    figures.put("ballJumpP99", near.ballJumps.getValueAtPercentile(99));
    figures.put("clientMicrosPerFrame", near.perFrame(micros));
    figures.put("engineStepMicrosPerFrame", near.perFrame(near.engineStep.micros()));
    figures.put("ballMetresPerSecond", near.perFrame(near.ballSpeed));
    figures.put("movingCrates", near.perFrame(near.movingCrates));
    figures.put("predictedCrates", near.perFrame(near.predictedCrates));
    figures.put("predictingAllClientMicrosPerFrame", all.perFrame(all.client.micros()));
    figures.put("predictingAllDownBytesPerSecond", all.perSecond(all.payloadBytes));
    figures.put("predictingAllBallJumpP99", all.ballJumps.getValueAtPercentile(99));
    figures.put("predictingAllMovingCrates", all.perFrame(all.movingCrates));
    figures.replaceAll((name, value) -> Math.round(value.doubleValue() * 1000) / 1000.0);
    figures.put("goals", match.goals());
    return figures;
  }

  private void requireRange(String option, double value, Number least, Number most) {
    if (!(value >= least.doubleValue() && value <= most.doubleValue())) {
      throw new ParameterException(
          spec.commandLine(), "Give %s a value from %s to %s.".formatted(option, least, most));
    }
  }
}
