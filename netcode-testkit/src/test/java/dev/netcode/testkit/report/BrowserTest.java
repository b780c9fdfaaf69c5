package dev.netcode.testkit.report;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.report.Yard.Push;
import dev.netcode.testkit.report.Yard.Runner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** Uses the page with a real mouse. Each test leaves a screenshot beside the pages. */
class BrowserTest {
  private static final Path FOLDER = Path.of("target", "browser-test");
  private static final String MAP = "byId('map').toDataURL()";

  private static Chromium browser;
  private static Path yard;
  private Path opened;

  record Puck(@Position Vec2 position) {}

  record Score(int points) {}

  @BeforeAll
  static void start(@TempDir Path profile) throws Exception {
    browser = new Chromium(profile);
    Report report = new Report("Yard");
    RunRecorder<Push> run = report.record("Wi-Fi with outages");
    try (Match<Push> match = Match.builder(Yard.server()).observe(run).seed(7).start()) {
      match.join(Yard.ROUTE).play(Yard.WEAVE);
      MatchClient<Push> client = match.join(Yard.ROUTE.withJitter(ofMillis(10)).withLoss(0.03));
      client.play(Yard.WEAVE);
      match.run(ofSeconds(3));
      Yard.shove(match, 0.15f);
      for (int outageMillis : new int[] {250, 700, 350}) {
        client.link().cut(Direction.UP, ofMillis(outageMillis));
        match.run(ofSeconds(3));
      }
    }
    try (Match<Push> match = Match.builder(Yard.server()).observe(report.record("LAN")).start()) {
      match.join(Route.LAN).play(Yard.WEAVE);
      match.run(ofSeconds(2));
    }
    yard = report.write(FOLDER.resolve("yard.html"));
    browser.connect(profile);
  }

  @AfterAll
  static void stop() throws InterruptedException {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void hadNoScriptErrorAndAskedForNothing(TestInfo test) throws Exception {
    browser.screenshot(FOLDER.resolve(test.getTestMethod().orElseThrow().getName() + ".png"));
    assertThat(browser.problems).isEmpty();
    assertThat(browser.requests).containsExactly(opened.toUri().toString());
  }

  @Test
  void leadsWithTheCauseOnTheWorstClient() throws Exception {
    open(yard);
    assertThat(browser.text(".headline")).contains("inputs reached the server too late");
    assertThat(browser.text("#diagnosis")).contains("Server change", "on client 1");
    assertThat(browser.text("#clients [aria-pressed=true]")).startsWith("client 1");
    assertThat(browser.text("#bytes")).contains("Runner", "position.x", "(headers)");
    assertThat(browser.evaluate("byId('plane').value").getAsString()).isEqualTo("XZ");
  }

  @Test
  void switchesBetweenRuns() throws Exception {
    open(yard);
    browser.click("#runs button:last-child", 0.5);
    assertThat(browser.text(".headline")).isEqualTo("No rubber-banding.");
    assertEveryChartSpans(0, 2, 0.2);
  }

  @Test
  void zoomingOneChartZoomsAll() throws Exception {
    open(yard);
    browser.drag(".chart:nth-child(2) .u-over", 0.25, 0.5);
    assertEveryChartSpans(3, 6, 0.4);
    browser.click("#unzoom", 0.5);
    assertEveryChartSpans(0, 12, 0.4);
    browser.click(".chart:nth-child(3) .u-over", 0.75);
    assertThat(seconds("#now")).isCloseTo(9, within(0.2));
  }

  @Test
  void theSliderMovesTheView() throws Exception {
    open(yard);
    browser.click("#slider", 0.1);
    String picture = browser.evaluate(MAP).getAsString();
    String positions = browser.text("#positions");
    browser.click("#slider", 0.5);
    assertThat(seconds("#now")).isCloseTo(6, within(0.3));
    assertThat(browser.evaluate(MAP).getAsString()).isNotEqualTo(picture);
    assertThat(browser.text("#positions")).isNotEqualTo(positions);
  }

  @Test
  void aClickOnACorrectionGoesThere() throws Exception {
    open(yard);
    String row = "#corrections tbody tr:first-child";
    browser.click("#slider", 0.1);
    browser.click(row, 0.5);
    double when = seconds(row + " td");
    assertThat(browser.text(row)).contains("Late input", "position", "→");
    assertThat(seconds("#now")).isEqualTo(when);
    assertEveryChartSpans(when - 1.5, when + 1.5, 0.01);
  }

  @Test
  void aThinnedRunSaysSoAndKeepsEveryFrameOfItsWorstCorrection() throws Exception {
    Path file = FOLDER.resolve("thinned.html");
    try (Match<Push> match = Match.builder(Yard.server()).observe(Report.to(file)).start()) {
      match.join(Yard.ROUTE).frameRate(1000).play(Yard.WEAVE);
      match.run(ofSeconds(17));
      Yard.shove(match, 2);
      match.run(ofSeconds(1));
    }
    open(file);
    assertThat(browser.text("#notes")).contains("each point stands for 2 frames");
    browser.click("#worst", 0.5);
    String near =
        "shown.client.paths.SECONDS.filter((at) => Math.abs(at - shown.seconds) < 0.0505).length";
    assertThat(browser.evaluate(near).getAsInt()).isEqualTo(101);
  }

  @Test
  void usersTextStaysText() throws Exception {
    String markup =
        "</script><script>window.ran=1</script><!--<img src=x onerror='ran=1'>{{data}}$1\\";
    UnaryOperator<String> in = place -> place + markup;
    Report report =
        new Report(in.apply("title")).verdict(in.apply("claim"), false, in.apply("why"));
    report.record("Never started");
    RunRecorder<Push> run = report.record(in.apply("run"));
    run.verdict("Lone surrogate \ud800", false, "");
    try (Match<Push> match =
        Match.builder(Yard.server(in.apply("game"), () -> Yard::walk)).observe(run).start()) {
      match.join(Yard.ROUTE);
      match.run(ofSeconds(1));
      Yard.firstRunner(match)
          .set(new Runner(Yard.firstRunner(match).state().position(), in.apply("note")));
      match.run(ofSeconds(1));
      match.world().players().get(0).kick(in.apply("kick"));
      match.run(ofSeconds(1));
    }
    open(report.write(FOLDER.resolve("markup.html")));
    for (String place : new String[] {"title", "claim", "why", "run", "game", "note", "kick"}) {
      assertThat(browser.text("header") + browser.text("main")).contains(in.apply(place));
    }
    assertThat(browser.evaluate("'ran' in window || document.images.length > 0").getAsBoolean())
        .isFalse();
    browser.click("#runs button", 0.5);
    assertThat(browser.text(".headline")).isEqualTo("No client played.");
  }

  @Test
  void showsFlatGamesAndGamesWithoutPositions() throws Exception {
    Game<Push> game =
        Game.builder("flat", Push.class)
            .entity(Score.class, () -> (score, push, step) -> score)
            .entity(
                Puck.class,
                () ->
                    (puck, push, step) ->
                        new Puck(puck.position().plus(new Vec2(push.x(), push.z()))))
            .build();
    Report report = new Report("Flat");
    for (Record first : new Record[] {new Puck(Vec2.ZERO), new Score(0)}) {
      try (Match<Push> match =
          Match.builder(GameServer.builder(game).onJoin(player -> player.spawn(first)))
              .observe(report.record(first.toString()))
              .start()) {
        match.join(Yard.ROUTE).play(Yard.WEAVE);
        match.run(ofSeconds(1));
        match.world().entities(Score.class).forEach(score -> score.set(new Score(5)));
        match.run(ofSeconds(1));
      }
    }
    open(report.write(FOLDER.resolve("flat.html")));
    assertThat(browser.evaluate("byId('plane').value").getAsString()).isEqualTo("XY");
    browser.click("#runs button:last-child", 0.5);
    assertThat(browser.text("#corrections")).contains("points0 → 5");
    assertThat(Files.readString(opened)).contains("Permission is hereby granted");
  }

  private void open(Path page) throws InterruptedException {
    opened = page;
    browser.open(page);
  }

  private static double seconds(String selector) throws InterruptedException {
    return Double.parseDouble(browser.text(selector).replaceAll(" .*", ""));
  }

  private static void assertEveryChartSpans(double from, double to, double slack)
      throws InterruptedException {
    assertThat(
            browser
                .evaluate("charts.map((chart) => [chart.scales.x.min, chart.scales.x.max])")
                .getAsJsonArray())
        .hasSize(7)
        .allSatisfy(
            range -> {
              assertThat(range.getAsJsonArray().get(0).getAsDouble())
                  .isCloseTo(from, within(slack));
              assertThat(range.getAsJsonArray().get(1).getAsDouble()).isCloseTo(to, within(slack));
            });
  }
}
