package dev.netcode.benchmarks.bandwidth;

import dev.netcode.benchmarks.output.Console;
import dev.netcode.testkit.network.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Compares a match that has recorded entities with the same match without them. */
@Command(
    name = "bandwidth",
    showDefaultValues = true,
    description = "Sends 32 recorded players to one client in virtual time, and checks each value.")
public final class BandwidthCommand implements Callable<Integer> {
  private static final int ENTITIES = 32;

  @Option(
      names = "--movement",
      required = true,
      paramLabel = "FILE",
      showDefaultValue = Visibility.NEVER,
      description = "A .csv or .csv.gz with tick, player, x, y, z, yaw, pitch and t_ms.")
  Path movement = Path.of("");

  @Option(names = "--snapshot-hz", paramLabel = "N", description = "Snapshots a second.")
  int snapshotHz = 60;

  @Option(names = "--round-trip-ms", paramLabel = "N", description = "The link's round trip.")
  int roundTripMs = 100;

  @Option(names = "--loss", paramLabel = "SHARE", description = "Lost each way: 0.01 is 1%%.")
  double loss;

  @Option(names = "--seconds", paramLabel = "N", description = "The length of the match.")
  int seconds = 180;

  @Option(names = "--seed", paramLabel = "N", description = "Picks the losses and the inputs.")
  long seed = 1;

  @Mixin Console console = new Console();

  /** Bytes a second are whole datagrams, with the headers of the transport, UDP and IPv4. */
  record Figures(
      String movement,
      int snapshotHz,
      int roundTripMs,
      double loss,
      int entities,
      double playbackSpeed,
      double bitsPerUpdate,
      double extrapolatedFrameShare,
      double viewDelayMs,
      long downBytesPerSecond,
      long upBytesPerSecond,
      double inputBytesPerPacket,
      double upPayloadBytesPerPacket,
      long checkedValues,
      double undecodedShare,
      Smoothness acknowledgedOnly) {}

  record Smoothness(double bitsPerUpdate, double extrapolatedFrameShare, double viewDelayMs) {}

  @Override
  public Integer call() throws IOException {
    console.requireBetween("--snapshot-hz", snapshotHz, 5, 240);
    console.requireBetween("--round-trip-ms", roundTripMs, 0, 2000);
    console.requireBetween("--loss", loss, 0, 1);
    console.requireBetween("--seconds", seconds, 5, 3600);
    MotionRecording recording = MotionRecording.read(movement);
    Route route = Route.roundTrip(Duration.ofMillis(roundTripMs)).withLoss(loss);
    BandwidthTrial.Setting setting =
        new BandwidthTrial.Setting(recording, snapshotHz, route, seconds, seed);
    BandwidthTrial trial = BandwidthTrial.run(setting, ENTITIES, false);
    Smoothness usual = compare(trial, BandwidthTrial.run(setting, 0, false));
    AccuracyCheck audit = trial.audit;
    console.print(
        new Figures(
            String.valueOf(movement.getFileName()),
            snapshotHz,
            roundTripMs,
            loss,
            ENTITIES,
            (double) setting.tickRate() / recording.framesPerSecond(),
            usual.bitsPerUpdate,
            usual.extrapolatedFrameShare,
            usual.viewDelayMs,
            trial.down.wireBytes() / seconds,
            trial.up.wireBytes() / seconds,
            (double) trial.inputBytes / trial.up.datagrams(),
            (double) trial.up.bytes() / trial.up.datagrams(),
            audit.rightValues,
            (double) audit.undecodedValues / Math.max(1, audit.rightValues + audit.undecodedValues),
            compare(
                BandwidthTrial.run(setting, ENTITIES, true),
                BandwidthTrial.run(setting, 0, true))));
    return 0;
  }

  private static Smoothness compare(BandwidthTrial with, BandwidthTrial without) {
    double bits = (double) Byte.SIZE * (with.down.bytes() - without.down.bytes());
    return new Smoothness(
        bits / (ENTITIES * with.snapshots),
        with.extrapolated.getAverage(),
        with.viewDelayMillis.getAverage());
  }
}
