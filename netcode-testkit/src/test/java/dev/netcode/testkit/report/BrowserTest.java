package dev.netcode.testkit.report;

import static dev.netcode.testkit.chromium.Chromium.Key.CTRL_C;
import static dev.netcode.testkit.chromium.Chromium.Key.DOWN;
import static dev.netcode.testkit.chromium.Chromium.Key.END;
import static dev.netcode.testkit.chromium.Chromium.Key.ENTER;
import static dev.netcode.testkit.chromium.Chromium.Key.RIGHT;
import static dev.netcode.testkit.chromium.Chromium.Key.SHIFT_TAB;
import static dev.netcode.testkit.chromium.Chromium.Key.TAB;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import dev.netcode.client.GameClient;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.chromium.Chromium;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.report.ReportedGame.Push;
import dev.netcode.testkit.report.ReportedGame.Runner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/**
 * Uses the page at 1280x720 with a real mouse and keyboard. Each test leaves a screenshot beside
 * the pages.
 */
class BrowserTest {
  private static final Path FOLDER = Path.of("target", "browser-test");
  private static final String MAP = "byId('map').toDataURL()";

  private static final String CHOSEN = "#corrections [aria-selected=true]";
  private static final String FIRST_CHART = ".chart:first-child";

  private static Chromium browser;
  private static Path yard;
  private static Path resets;
  private Path opened;

  record Puck(@Position Vec2 position) {}

  record Score(int points) {}

  @BeforeAll
  static void start(@TempDir Path profile) throws Exception {
    browser = new Chromium(profile);
    Report report = new Report("Yard");
    RunRecorder<Push> run = report.record("Wi-Fi with outages");
    try (Match<Push> match = Match.builder(ReportedGame.server()).observe(run).seed(7).start()) {
      match.join(ReportedGame.ROUTE).play(ReportedGame.WEAVE);
      MatchClient<Push> client =
          match.join(ReportedGame.ROUTE.withJitter(ofMillis(10)).withLoss(0.03));
      client.play(ReportedGame.WEAVE);
      match.run(ofSeconds(3));
      ReportedGame.shove(match, 0.15f);
      for (int outageMillis : new int[] {250, 700, 350}) {
        client.link().cut(Direction.UP, ofMillis(outageMillis));
        match.run(ofSeconds(3));
      }
    }
    try (Match<Push> match =
        Match.builder(ReportedGame.server()).observe(report.record("LAN")).start()) {
      match.join(Route.LAN).play(ReportedGame.WEAVE);
      match.run(ofSeconds(2));
    }
    yard = report.write(FOLDER.resolve("yard.html"));
    Report troubles = new Report("Resets");
    record(troubles, "calm", client -> {});
    record(troubles, "stalled", client -> client.stall(ofSeconds(1)));
    record(
        troubles,
        "delayed",
        client ->
            client.setRoute(ReportedGame.ROUTE.withDown(link -> link.withLatency(ofMillis(1200)))));
    resets = troubles.write(FOLDER.resolve("resets.html"));
    browser.connect(profile);
  }

  private static void record(Report report, String name, Consumer<MatchClient<Push>> trouble) {
    try (Match<Push> match =
        Match.builder(ReportedGame.server()).observe(report.record(name)).seed(1).start()) {
      MatchClient<Push> client =
          match.join(GameClient.builder(match.game()).historyTicks(48), ReportedGame.ROUTE);
      client.play(ReportedGame.WEAVE);
      match.run(ofSeconds(2));
      trouble.accept(client);
      match.run(ofSeconds(5));
    }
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
    assertEveryChartSpans(0, 12, 0.5);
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
  void aCorrectionNamesItsEntityItsFieldAndBothValues() throws Exception {
    Path file = FOLDER.resolve("shove.html");
    long id;
    try (Match<Push> match =
        Match.builder(ReportedGame.server()).observe(Report.to(file)).start()) {
      match.join(ReportedGame.ROUTE).hold(new Push(0, 0));
      match.run(ofSeconds(1));
      ReportedGame.firstRunner(match).set(new Runner(new Vec3(1, 2, 3), ""));
      match.run(ofSeconds(1));
      ReportedGame.shove(match, 7.5f);
      id = ReportedGame.firstRunner(match).id().value();
      match.run(ofSeconds(1));
    }
    open(file);
    assertThat(browser.text(CHOSEN + " .entity")).isEqualTo("Runner " + id);
    assertThat(browser.text(CHOSEN + " .number")).isEqualTo("7.5");
    assertThat(browser.text(CHOSEN + " .name")).isEqualTo("position");
    assertThat(browser.text(CHOSEN + " .predicted")).isEqualTo("(1.0, 2.0, 3.0)");
    assertThat(browser.text(CHOSEN + " .actual")).isEqualTo("→ (8.5, 2.0, 3.0)");
    assertThat(browser.text(CHOSEN)).contains("Server change").doesNotContain("note");
  }

  @Test
  void opensOnTheWorstRunAndGivesEachRunsCount() throws Exception {
    open(resets);
    assertThat(browser.text("#runs [aria-pressed=true]")).startsWith("delayed");
    assertThat(browser.text("#runs > :first-child")).isEqualTo("calm: 0 corrections");
    for (String tab : new String[] {"#runs > :nth-child(2)", "#runs > :nth-child(3)"}) {
      browser.click(tab, 0.5);
      int count = Integer.parseInt(browser.text(".headline").replaceAll(" .*", ""));
      assertThat(browser.text(tab)).contains(": " + count + " corrections, up to ");
    }
    assertThat(browser.text("#runs")).doesNotContain("✓");
  }

  @Test
  void aResetSaysWhichThingHappenedAndGivesOnlyItsRemedy() throws Exception {
    open(resets);
    String tooOld = "the snapshot was 7\\d ticks old and the history holds 48";
    assertThat(browser.text(".headline")).containsPattern(tooOld);
    assertThat(browser.text(CHOSEN)).containsPattern("Reset: " + tooOld);
    assertThat(browser.text(".chart:nth-child(2)")).containsPattern("arrival 7\\d.*holds 48");
    assertThat(browser.text("#diagnosis")).contains("Raise historyTicks").doesNotContain("clock");
    browser.click("#runs > :nth-child(2)", 0.5);
    assertThat(browser.text("#diagnosis"))
        .containsPattern("the client's clock jumped [56]\\d ticks forward")
        .doesNotContain("historyTicks");
  }

  @Test
  void aRowLeavesOtherKeysToTheBrowser() throws Exception {
    open(yard);
    browser.click(CHOSEN, 0.5);
    browser.evaluate("getSelection().selectAllChildren(document.activeElement)");
    browser.evaluate("window.copies = 0; document.oncopy = () => { copies++; }; 0");
    browser.press(CTRL_C);
    assertThat(browser.evaluate("copies").getAsInt()).isOne();
    assertThat(browser.hasFocus(CHOSEN)).isTrue();
    browser.press(TAB);
    assertThat(browser.hasFocus("#zoom-in")).isTrue();
    browser.press(SHIFT_TAB);
    assertThat(browser.hasFocus(CHOSEN)).isTrue();
  }

  @Test
  void theWholePageWorksByKeyboardAndKeepsItsFocus() throws Exception {
    open(yard);
    browser.press(TAB, TAB, ENTER);
    assertThat(browser.hasFocus("#runs > :last-child[aria-pressed=true]")).isTrue();
    browser.press(SHIFT_TAB, ENTER, TAB, TAB, TAB, ENTER);
    assertThat(browser.hasFocus("#clients > :first-child[aria-pressed=true]")).isTrue();
    browser.press(SHIFT_TAB, ENTER);
    assertThat(browser.hasFocus(CHOSEN)).isTrue();
    assertThat(browser.text("#clients [aria-pressed=true]")).startsWith("client 1");

    browser.press(DOWN);
    assertThat(browser.hasFocus(CHOSEN + ":nth-child(2)")).isTrue();
    double when = seconds(CHOSEN + " td");
    assertThat(seconds("#now")).isEqualTo(when);
    browser.press(TAB, ENTER);
    assertEveryChartSpans(when - 0.75, when + 0.75, 0.01);
    browser.press(TAB, ENTER);
    assertEveryChartSpans(when - 1.5, when + 1.5, 0.01);
    browser.press(TAB, ENTER);
    assertEveryChartSpans(0, 12, 0.5);

    browser.press(SHIFT_TAB, SHIFT_TAB, SHIFT_TAB, SHIFT_TAB, SHIFT_TAB, RIGHT, RIGHT, RIGHT);
    assertThat(browser.hasFocus("#slider")).isTrue();
    assertThat(seconds("#now")).isCloseTo(when + 0.05, within(0.011));
    assertThat(browser.text(FIRST_CHART + " .time")).isEqualTo("at " + browser.text("#now"));
  }

  @Test
  void showingMoreRowsPutsTheFocusOnTheFirstNewOne() throws Exception {
    open(resets);
    browser.click(CHOSEN, 0.5);
    browser.press(END, TAB, ENTER);
    assertThat(browser.hasFocus("#corrections tbody tr:nth-child(51)")).isTrue();
  }

  @Test
  void aDragThatEndsAboveOrBelowAChartZoomsToWhereItEnded() throws Exception {
    open(yard);
    for (int driftPixels : new int[] {-45, 45, -270}) {
      browser.click("#unzoom", 0.5);
      browser.evaluate("byId('timelines').scrollIntoView({ block: 'center' })");
      browser.drag(".chart:nth-child(3) .u-over", 0.25, 0.5, driftPixels);
      assertEveryChartSpans(3, 6, 0.4);
    }
  }

  @Test
  void hoveringGivesTheTimeAndOnlyACorrectionThatIsThere() throws Exception {
    open(yard);
    browser.click("#clients > :first-child", 0.5);
    browser.hover(FIRST_CHART + " .u-over", 0.75);
    assertThat(browser.text(FIRST_CHART + " .time")).matches("at 9\\.\\d\\d s");
    assertThat(browser.text(FIRST_CHART + " .reading")).isEqualTo("–");
    assertThat(browser.text(".chart:nth-child(3) .reading")).matches("(9\\d|10\\d)(\\.\\d)?");
    String share = "(shown.client.corrections[0].seconds - shown.from) / (shown.to - shown.from)";
    browser.hover(FIRST_CHART + " .u-over", browser.evaluate(share).getAsDouble() + 0.003);
    assertThat(browser.text(FIRST_CHART + " .reading")).isEqualTo("0.15");
  }

  @Test
  void thePictureIsOnScreenWithItsRowAndWithTheCharts() throws Exception {
    open(yard);
    assertOnScreenWithThePicture(CHOSEN);
    browser.click(CHOSEN, 0.5);
    browser.press(END);
    assertOnScreenWithThePicture(CHOSEN);
    browser.click(".chart:last-child", 0.5);
    assertOnScreenWithThePicture(".chart:last-child");
  }

  @Test
  void changingClientKeepsTheZoomAndTheMoment() throws Exception {
    open(yard);
    browser.click(CHOSEN, 0.5);
    double when = seconds("#now");
    String picture = browser.evaluate(MAP).getAsString();
    browser.click("#clients > :first-child", 0.5);
    assertThat(seconds("#now")).isEqualTo(when);
    assertEveryChartSpans(when - 1.5, when + 1.5, 0.01);
    assertThat(browser.evaluate(MAP).getAsString()).isNotEqualTo(picture);
  }

  @Test
  void aClientThatHadNotJoinedYetHasNoValuesAtTheKeptMoment() throws Exception {
    Path file = FOLDER.resolve("latecomer.html");
    try (Match<Push> match =
        Match.builder(ReportedGame.server()).observe(Report.to(file)).start()) {
      for (int count = 0; count < 2; count++) {
        match.join(ReportedGame.ROUTE).play(ReportedGame.WEAVE);
        match.run(ofSeconds(2));
      }
    }
    open(file);
    browser.click("#slider", 0.25);
    double when = seconds("#now");
    browser.click("#clients > :last-child", 0.5);
    assertThat(seconds("#now")).isEqualTo(when);
    assertThat(browser.text("#positions")).doesNotContainPattern("\\d");
  }

  @Test
  void explainsItsOwnTerms() throws Exception {
    open(yard);
    assertThat(browser.text("#moved")).startsWith("Moved is how far");
    assertThat(browser.isOnScreen("#moved")).isTrue();
    String cells = "[...document.querySelectorAll('#bytes .kind td:first-child')]";
    assertThat(browser.evaluate(cells + ".map((cell) => cell.textContent)").getAsJsonArray())
        .extracting(JsonElement::getAsString)
        .filteredOn(text -> text.startsWith("("))
        .anyMatch(text -> text.startsWith("(headers)"))
        .anyMatch(text -> text.startsWith("(own state)"))
        .allSatisfy(text -> assertThat(text).matches("\\(.*\\)[A-Z].*\\."));
  }

  @Test
  void splitsThePlayersOwnStateByField() throws Exception {
    open(yard);
    // A runner's x takes 33 bits. Its y is zero, which takes one.
    double x = bytesOf("Runner.position.x");
    assertThat(bytesOf("Runner.position.y")).isPositive().isCloseTo(x / 33, within(1.0));
    assertThat(bytesOf("(own state)")).isGreaterThan(x + bytesOf("(confirmations and ids)"));
  }

  @Test
  void aThinnedRunSaysSoAndKeepsEveryFrameOfItsWorstCorrection() throws Exception {
    Path file = FOLDER.resolve("thinned.html");
    try (Match<Push> match =
        Match.builder(ReportedGame.server()).observe(Report.to(file)).start()) {
      match.join(ReportedGame.ROUTE).frameRate(1000).play(ReportedGame.WEAVE);
      match.run(ofSeconds(17));
      ReportedGame.shove(match, 2);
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
  void theElementsOfATextShareOneRowOfBytes() throws Exception {
    Path file = FOLDER.resolve("note.html");
    try (Match<Push> match =
        Match.builder(ReportedGame.server()).observe(Report.to(file)).start()) {
      match.join(ReportedGame.ROUTE);
      match.world().spawn(new Runner(Vec3.ZERO, "A note of some length"));
      match.run(ofSeconds(1));
    }
    open(file);
    assertThat(browser.text("#bytes")).contains("note[]").doesNotContain("note[1]");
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
        Match.builder(ReportedGame.server(in.apply("game"), () -> ReportedGame::walk))
            .observe(run)
            .start()) {
      match.join(ReportedGame.ROUTE);
      match.run(ofSeconds(1));
      ReportedGame.firstRunner(match)
          .set(new Runner(ReportedGame.firstRunner(match).state().position(), in.apply("note")));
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
        match.join(ReportedGame.ROUTE).play(ReportedGame.WEAVE);
        match.run(ofSeconds(1));
        match.world().entities(Score.class).forEach(score -> score.set(new Score(5)));
        match.run(ofSeconds(1));
      }
    }
    open(report.write(FOLDER.resolve("flat.html")));
    assertThat(browser.text("#corrections")).contains("points0 → 5");
    browser.click("#runs button:first-child", 0.5);
    assertThat(browser.evaluate("byId('plane').value").getAsString()).isEqualTo("XY");
    assertThat(Files.readString(opened)).contains("Permission is hereby granted");
  }

  private void open(Path page) throws InterruptedException {
    opened = page;
    browser.open(page);
  }

  private static void assertOnScreenWithThePicture(String selector) throws InterruptedException {
    for (String part : new String[] {selector, "#map", "#positions"}) {
      assertThat(browser.isOnScreen(part)).as(part).isTrue();
    }
  }

  private static double bytesOf(String use) throws InterruptedException {
    String row = "[...byId('bytes').rows].find((row) => row.textContent.startsWith('" + use + "'))";
    return browser.evaluate(row + ".cells[1].textContent.replaceAll(',', '')").getAsDouble();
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
        .hasSize(8)
        .allSatisfy(
            range -> {
              assertThat(range.getAsJsonArray().get(0).getAsDouble())
                  .isCloseTo(from, within(slack));
              assertThat(range.getAsJsonArray().get(1).getAsDouble()).isCloseTo(to, within(slack));
            });
  }
}
