package dev.netcode.testkit.report;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.netcode.field.EntityId;
import dev.netcode.report.Correction;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.report.ReportedGame.Push;
import dev.netcode.testkit.report.ReportedGame.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final int FRAMES_IN_AN_HOUR = 216_000;

  @TempDir Path folder;

  @Test
  void oneCallWritesWhatHappened() throws IOException {
    Path file = folder.resolve("new/report.html");
    try (Match<Push> match =
        Match.builder(ReportedGame.server()).observe(Report.to(file)).start()) {
      match.join(ReportedGame.ROUTE);
      match.run(ofSeconds(2));
      ReportedGame.shove(match, 3);
      match.drain();
    }
    JsonObject run = ReportedGame.firstOf(ReportedGame.dataOf(file), "runs");
    JsonObject client = ReportedGame.firstOf(run, "clients");
    JsonObject timeline = client.getAsJsonObject("timeline");
    JsonObject correction =
        ReportedGame.firstOf(
            client.getAsJsonObject("causes").getAsJsonObject("SERVER_CHANGE"), "kept");
    assertThat(correction.get("distance").getAsDouble()).isEqualTo(3);
    assertThat(correction.get("seconds").getAsDouble()).isBetween(2.05, 2.15);
    assertThat(correction.get("fields").toString()).contains("position", "x=1.0", "x=4.0");
    assertThat(of(timeline, Column.ROUND_TRIP_MILLIS).getAverage()).isCloseTo(100, within(5.0));
    assertThat(of(timeline, Column.REPLAYED_TICKS).getSum()).isBetween(6.0, 12.0);
    assertThat(of(timeline, Column.DRAWN_X).getSum())
        .isLessThan(of(timeline, Column.PREDICTED_X).getSum());
    assertThat(run.get("verdicts").toString()).contains("after draining").doesNotContain("false");
  }

  @Test
  void aFailedCheckIsAVerdict() throws IOException {
    Path file = folder.resolve("report.html");
    Match<Push> match = Match.builder(ReportedGame.server()).observe(Report.to(file)).start();
    match.reportFailure("The flag is missing");
    assertThatThrownBy(match::close).isInstanceOf(AssertionError.class);
    JsonObject verdict =
        ReportedGame.firstOf(ReportedGame.firstOf(ReportedGame.dataOf(file), "runs"), "verdicts");
    assertThat(verdict.get("holds").getAsBoolean()).isFalse();
    assertThat(verdict.get("detail").getAsString()).startsWith("The flag is missing");
  }

  @Test
  void recordingChangesNothing() {
    assertThat(outcomeOf(Match.builder(ReportedGame.server()).observe(new RunRecorder<>("run"))))
        .isEqualTo(outcomeOf(Match.builder(ReportedGame.server())));
  }

  @Test
  void constantCorrectionsOfLongTextsStayUnderTenMegabytes() throws IOException {
    GameServerBuilder<Push> server =
        ReportedGame.server()
            .onTick(
                world ->
                    world
                        .entities(Runner.class)
                        .forEach(
                            each ->
                                each.set(
                                    new Runner(
                                        each.state().position(), "<".repeat(200) + world.tick()))));
    Report report = new Report("Long");
    RunRecorder<Push> run = report.record("run");
    try (Match<Push> match = Match.builder(server).withoutInvariants().observe(run).start()) {
      match.join(ReportedGame.ROUTE).play(ReportedGame.WEAVE);
      match.run(ofSeconds(34));
    }
    for (int copy = 0; copy < 3; copy++) {
      report.add(run);
    }
    assertThat(Files.size(report.write(folder.resolve("long.html"))))
        .isBetween(4_000_000L, 10_000_000L);
  }

  @Test
  void aTimelineKeepsMillimetresFarFromTheOrigin() {
    FrameSeries timeline = new FrameSeries();
    double[] row = new double[FrameSeries.WIDTH];
    row[Column.DRAWN_X.index()] = 1e9 + 0.1234;
    row[Column.DRAWN_Y.index()] = 0.1f;
    timeline.add(row);
    assertThat(timeline.toJson(1).get("DRAWN_X")).hasToString("[1000000000.123]");
    assertThat(timeline.toJson(1).get("DRAWN_Y")).hasToString("[0.1]");
  }

  @Test
  void aThinnedTimelineKeepsPeaksAndSums() {
    SplittableRandom random = new SplittableRandom(1);
    FrameSeries timeline = new FrameSeries();
    int peakFrame = random.nextInt(FRAMES_IN_AN_HOUR);
    double[] row = new double[FrameSeries.WIDTH];
    for (int frame = 0; frame < FRAMES_IN_AN_HOUR; frame++) {
      boolean peak = frame == peakFrame;
      row[Column.CORRECTION.index()] = peak ? 9 : random.nextFloat();
      row[Column.PREDICTED_X.index()] = peak ? 77 : 0;
      row[Column.ROUND_TRIP_MILLIS.index()] = frame == peakFrame + 1 ? 900 : Float.NaN;
      row[Column.LOWEST_LEAD_MILLIS.index()] = frame == peakFrame + 2 ? -50 : 60;
      row[Column.RESETS.index()] = 1;
      timeline.add(row);
    }
    for (int maxRows : new int[] {Integer.MAX_VALUE / 2, 1000}) {
      JsonObject json = timeline.toJson(maxRows);
      assertThat(of(json, Column.RESETS).getCount())
          .isLessThanOrEqualTo(Math.min(maxRows, FrameSeries.MAX_ROWS));
      assertThat(of(json, Column.RESETS).getSum()).isEqualTo(FRAMES_IN_AN_HOUR);
      assertThat(of(json, Column.RESETS).getMax()).isEqualTo(json.get("framesPerRow").getAsInt());
      assertThat(of(json, Column.PREDICTED_X).getMax()).isEqualTo(77);
      assertThat(of(json, Column.ROUND_TRIP_MILLIS).getMax()).isEqualTo(900);
      assertThat(of(json, Column.LOWEST_LEAD_MILLIS).getMin()).isEqualTo(-50);
    }
  }

  @Test
  void thinnedCorrectionsKeepTheWorstAndTheCount() {
    CorrectionLog log = new CorrectionLog();
    for (int tick = 0; tick < FRAMES_IN_AN_HOUR; tick++) {
      double distance = tick == 12_345 ? 8 : 1;
      Correction correction =
          new Correction(new EntityId(1), distance, List.of(), Correction.Cause.MOTOR);
      log.add(new CorrectionLog.Entry(0, tick, "Runner", null, correction, null, false));
    }
    JsonObject json = log.toJson(Integer.MAX_VALUE / 2);
    assertThat(json.get("count").getAsInt()).isEqualTo(FRAMES_IN_AN_HOUR);
    assertThat(json.getAsJsonArray("kept"))
        .hasSizeBetween(512, 1024)
        .extracting(entry -> entry.getAsJsonObject().get("tick").getAsInt())
        .contains(12_345)
        .anyMatch(tick -> tick > FRAMES_IN_AN_HOUR - 300);
  }

  @Test
  void misuseNamesItsCause() {
    Report report = new Report("Misused");
    RunRecorder<Push> run = report.record("run");
    Match.builder(ReportedGame.server()).observe(run).start().close();
    assertThatThrownBy(() -> Match.builder(ReportedGame.server()).observe(run).start())
        .hasMessageContaining("once for each match");
    assertThatThrownBy(() -> report.write(folder))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("cannot be written to " + folder);
  }

  private static List<Object> outcomeOf(Match.Builder<Push> builder) {
    try (Match<Push> match = builder.withoutInvariants().seed(3).start()) {
      MatchClient<Push> client =
          match.join(ReportedGame.ROUTE.withJitter(ofMillis(30)).withLoss(0.3));
      client.play(ReportedGame.WEAVE);
      match.join(ReportedGame.ROUTE).play(ReportedGame.WEAVE);
      match.run(ofSeconds(5));
      return List.of(client.game().stats(), client.game().controlled(Runner.class).rendered());
    }
  }

  private static DoubleSummaryStatistics of(JsonObject timeline, Column column) {
    return timeline.getAsJsonArray(column.name()).asList().stream()
        .filter(JsonElement::isJsonPrimitive)
        .mapToDouble(JsonElement::getAsDouble)
        .summaryStatistics();
  }
}
