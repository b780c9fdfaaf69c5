package chase;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import chase.Rules.Move;
import chase.Rules.Runner;
import com.google.gson.JsonElement;
import dev.netcode.math.Vec2;
import dev.netcode.report.Correction.Cause;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.UdpProxy;
import dev.netcode.transport.Disconnect;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Plays the compiled page in Chromium. Surefire skips this name; .ci/check-browser runs it. */
@Timeout(300)
class BrowserCheck {
  private static final Duration PATIENCE = ofSeconds(30);

  /** After a stall of 250 ms, inputs are so late that a client drops its history. */
  private static final double STALL_MILLIS = 200;

  /** Other players' positions travel to the centimetre. */
  private static final double AGREEMENT_METRES = 0.01;

  @TempDir private Path folder;

  private final List<AutoCloseable> open = new ArrayList<>();
  private LiveMatch match;

  @BeforeEach
  void start() {
    match = new LiveMatch();
    open.add(match::close);
  }

  @AfterEach
  void stop() throws Exception {
    while (!open.isEmpty()) {
      open.remove(open.size() - 1).close();
    }
  }

  @Test
  void theDownloadIsUnderAMegabyte() throws Exception {
    int bytes = 0;
    for (String file : Site.FILES.keySet()) {
      ByteArrayOutputStream compressed = new ByteArrayOutputStream();
      try (OutputStream gzip = new GZIPOutputStream(compressed)) {
        gzip.write(Site.read(file));
      }
      report("%s: %,d bytes, %,d with gzip", file, Site.read(file).length, compressed.size());
      bytes += compressed.size();
    }
    report("The download: %,d bytes with gzip", bytes);
    assertThat(bytes).as("compressed bytes").isLessThan(1_000_000);
  }

  @Test
  void aBrowserAndADesktopPlayOneMatch() throws Exception {
    UdpProxy link = proxy();
    link.setRoute(Route.WIFI);
    Tab tab = join(link.address().getPort());
    long player = Long.parseLong(tab.shown("player"));
    match.addCrowd(98);
    match.crowdMoves = true;
    eventually(PATIENCE, () -> assertThat(tab.drawn()).hasSize(100));
    takeLongestGapMillis(tab);
    runInSquares(tab, 1);
    int lostAtStart = tab.corrections().getOrDefault(Cause.LOST_HISTORY, 0);
    tab.takeFrameMillis();
    runInSquares(tab, 5);
    reportFrames(tab.takeFrameMillis());

    match.ask(
        () -> {
          match.runnerOf(player).set(new Runner(new Vec2(-2, 1), Vec2.ZERO));
          return null;
        });
    Thread.sleep(500);
    run(tab, "ArrowUp", new Vec2(1, 0));
    match.crowdMoves = false;

    assertConverges(tab);
    assertThat(positionOf(player).y()).as("where the up key took the player").isLessThan(0);
    assertNothingMalformed(tab);
    Map<Cause, Integer> corrections = tab.corrections();
    double gapMillis = takeLongestGapMillis(tab);
    report("Corrections in the browser: %s. The longest stall: %.0f ms", corrections, gapMillis);
    assertThat(corrections.keySet())
        .as("causes of the browser's corrections")
        .isSubsetOf(Cause.LATE_INPUT, Cause.SERVER_CHANGE, Cause.LOST_HISTORY);
    assertThat(match.desktopCorrections)
        .as("causes of the desktop's corrections")
        .isSubsetOf(Cause.LATE_INPUT, Cause.LOST_HISTORY);
    if (gapMillis < STALL_MILLIS) {
      assertThat(corrections.getOrDefault(Cause.LOST_HISTORY, 0))
          .as("corrections for a lost history, although nothing stalled")
          .isEqualTo(lostAtStart);
    }
    tab.browser.screenshot(Path.of("target/browser.png"));
    assertThat(tab.browser.problems).as("errors in the page").isEmpty();
  }

  @Test
  void aTabPlaysAgainAfterAMinuteAway() throws Exception {
    UdpProxy link = proxy();
    Tab hidden = join(match.transport.port());
    Tab frozen = join(match.transport.port());
    // A phone that suspends its browser also loses the browser's QUIC connection.
    Tab suspended = join(link.address().getPort());
    List<Tab> tabs = List.of(hidden, frozen, suspended);
    List<String> players = new ArrayList<>();
    for (Tab tab : tabs) {
      players.add(tab.shown("player"));
    }
    match.addCrowd(96);
    match.crowdMoves = true;
    hidden.hide();
    Thread.sleep(500);
    hidden.takeFrameMillis();
    frozen.freeze();
    suspended.freeze();
    link.setRoute(Route.PERFECT.withLoss(1));
    Thread.sleep(60_000);
    link.setRoute(Route.PERFECT);
    match.crowdMoves = false;
    assertThat(hidden.takeFrameMillis()).as("frames of the hidden tab").isEmpty();

    for (int index = 0; index < tabs.size(); index++) {
      Tab tab = tabs.get(index);
      Duration took = timeToPlayAgain(tab, Long.parseLong(players.get(index)));
      String name = List.of("hidden", "frozen", "frozen and cut off").get(index);
      report("A tab that was %s played again after %d ms", name, took.toMillis());
      assertThat(took).as("the return of the tab that was %s", name).isLessThan(ofSeconds(2));
      assertThat(tab.shown("player")).isEqualTo(players.get(index));
      assertConverges(tab);
      assertNothingMalformed(tab);
      assertThat(tab.corrections().keySet()).isSubsetOf(Cause.LATE_INPUT, Cause.LOST_HISTORY);
      assertThat(match.leaves).hasSize(index);

      tab.browser.call("Page.close", Map.of());
      int left = index + 1;
      eventually(ofSeconds(5), () -> assertThat(match.leaves).hasSize(left));
    }
    assertThat(match.leaves).extracting(Disconnect::reason).containsOnly(Disconnect.Reason.LEFT);
  }

  /**
   * The tutorial's game never fills a datagram, so this sends one on a link that has not joined.
   */
  @Test
  void chromiumSendsTheLargestDatagram() throws Exception {
    Tab tab = join(match.transport.port());
    tab.browser.evaluate(
        """
        (async () => {
          const [port, pin] = (await (await fetch("server.txt")).text()).split(/[ ,]/);
          const link = new WebTransport(`https://127.0.0.1:${port}/`, {
            serverCertificateHashes: [{ algorithm: "sha-256", value: Uint8Array.fromHex(pin) }],
          });
          await link.ready;
          link.datagrams.writable.getWriter().write(new Uint8Array(1 + %d).fill(8));
        })()
        """
            .formatted(match.transport.maxPayloadBytes()));
    eventually(
        ofSeconds(10),
        () -> assertThat(match.transport.drops()).containsEntry("unknown-connection", 1L));
  }

  @Test
  void aPageJoinsByItsSecondHashAndWritesAsSafariDoes() throws Exception {
    Tab tab = newTab();
    tab.runBeforeEachPage(
        """
        const streams = WebTransportDatagramDuplexStream.prototype;
        streams.createWritable = Object.getOwnPropertyDescriptor(streams, "writable").get;
        delete streams.writable;
        """);
    // After a renewal, the server shows the second certificate of an older pin.
    String pin = "0".repeat(64) + "," + match.transport.pin().substring(0, 64);
    assertSays(tab, serve(match.transport.port(), pin), "CONNECTED");
    assertThat(tab.browser.problems).as("errors in the page").isEmpty();
  }

  @Test
  void aPageSaysWhyItCannotPlay() throws Exception {
    Tab tab = newTab();
    URI url = serve(match.transport.port(), match.transport.pin());
    Map<String, String> removals =
        Map.of(
            "lacks WebAssembly GC", "WebAssembly.validate = () => false;",
            "lacks WebTransport", "delete window.WebTransport;",
            "lacks certificate hashes",
                """
                const Real = WebTransport;
                window.WebTransport = function (url) { return new Real(url); };
                """);
    for (Map.Entry<String, String> removal : removals.entrySet()) {
      JsonElement script = tab.runBeforeEachPage(removal.getValue());
      assertSays(tab, url, removal.getKey());
      tab.browser.call("Page.removeScriptToEvaluateOnNewDocument", Map.of("identifier", script));
    }
    URI insecure = URI.create("http://" + Tab.INSECURE_HOST + ":" + url.getPort());
    assertSays(tab, insecure, "needs a secure context");
    assertSays(tab, serve(match.transport.port(), "0".repeat(64)), "the pin is its current one");

    assertSays(tab, url, "CONNECTED");
    long player = Long.parseLong(tab.shown("player"));
    match.ask(
        () -> {
          match.player(player).kick("<b>Be</b> nice");
          return null;
        });
    eventually(PATIENCE, () -> assertThat(tab.shown("state")).isEqualTo("KICKED: <b>Be</b> nice"));
  }

  /** Returns the time until a key press has moved the player, on the server and on the canvas. */
  private Duration timeToPlayAgain(Tab tab, long player) throws Exception {
    Vec2 before = positionOf(player);
    long startNanos = System.nanoTime();
    tab.show();
    tab.setKey("ArrowDown", true);
    eventually(
        PATIENCE,
        () -> {
          assertThat(positionOf(player).y()).as("the player's y").isGreaterThan(before.y() + 0.1f);
          assertThat(tab.drawn())
              .anyMatch(at -> at.x() == before.x() && at.y() > before.y() + 0.1f);
          // The crowd has stopped, far from where it was when the tab was hidden.
          List<Vec2> crowd = match.positions();
          assertAgree(last(tab.drawn(), 96), last(crowd, 96));
        });
    Duration took = Duration.ofNanos(System.nanoTime() - startNanos);
    tab.setKey("ArrowDown", false);
    return took;
  }

  private double takeLongestGapMillis(Tab tab) throws InterruptedException {
    return Math.max(tab.takeLongestGapMillis(), match.takeLongestGapMillis());
  }

  private void runInSquares(Tab tab, int squares) throws Exception {
    for (int square = 0; square < squares; square++) {
      run(tab, "ArrowRight", new Vec2(0, 1));
      run(tab, "ArrowDown", new Vec2(-1, 0));
      run(tab, "ArrowLeft", new Vec2(0, -1));
      run(tab, "ArrowUp", new Vec2(1, 0));
    }
  }

  /** Has both players run for half a second, and the browser's dash on the way. */
  private void run(Tab tab, String key, Vec2 desktopStick) throws Exception {
    match.desktopMove = new Move(desktopStick, false);
    tab.setKey(key, true);
    Thread.sleep(250);
    tab.setKey(" ", true);
    tab.setKey(" ", false);
    Thread.sleep(250);
    tab.setKey(key, false);
    match.desktopMove = LiveMatch.IDLE;
  }

  private void assertConverges(Tab tab) throws Exception {
    eventually(
        ofSeconds(10),
        () -> {
          List<Vec2> truth = match.positions();
          assertAgree(tab.drawn(), truth);
          assertAgree(match.drawnOnDesktop(), truth);
        });
  }

  private static void assertAgree(List<Vec2> drawn, List<Vec2> truth) {
    assertThat(drawn).hasSameSizeAs(truth);
    for (int index = 0; index < truth.size(); index++) {
      assertThat((double) drawn.get(index).minus(truth.get(index)).length())
          .as("metres between runner %d as drawn and as the server has it", index)
          .isLessThan(AGREEMENT_METRES);
    }
  }

  private void assertNothingMalformed(Tab tab) throws Exception {
    assertThat(tab.shown("malformed")).as("malformed datagrams in the browser").isEqualTo("0");
    assertThat(match.ask(() -> match.desktop.stats().malformedDatagrams()))
        .as("malformed datagrams on the desktop")
        .isZero();
    Map<String, Long> drops = match.ask(() -> match.server.stats().drops());
    for (String cause : List.of("malformed", "malformed-payload", "oversize")) {
      assertThat(drops.getOrDefault(cause, 0L)).as("the server's drops as %s", cause).isZero();
    }
  }

  private static void assertSays(Tab tab, URI url, String text) throws Exception {
    tab.open(url);
    eventually(PATIENCE, () -> assertThat(tab.shown("state")).contains(text));
  }

  private Vec2 positionOf(long player) throws Exception {
    return match.ask(() -> match.runnerOf(player).state().position());
  }

  private Tab join(int gamePort) throws Exception {
    Tab tab = newTab();
    assertSays(tab, serve(gamePort, match.transport.pin()), "CONNECTED");
    return tab;
  }

  private Tab newTab() throws Exception {
    Tab tab = new Tab(folder);
    open.add(tab.browser::quit);
    tab.connect();
    return tab;
  }

  private URI serve(int gamePort, String pin) throws Exception {
    Site site = new Site(0, gamePort, () -> pin);
    open.add(site);
    return site.url();
  }

  private UdpProxy proxy() throws Exception {
    UdpProxy proxy = UdpProxy.to(match.transport.address()).start();
    open.add(proxy);
    return proxy;
  }

  private static List<Vec2> last(List<Vec2> all, int count) {
    return all.subList(Math.max(0, all.size() - count), all.size());
  }

  private static void reportFrames(double[] sortedMillis) {
    int count = sortedMillis.length;
    report(
        "A frame's script with 100 entities: mean %.2f ms, median %.1f ms, 99th percentile %.1f ms,"
            + " over %d frames",
        Arrays.stream(sortedMillis).average().orElseThrow(),
        sortedMillis[count / 2],
        sortedMillis[count * 99 / 100],
        count);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not a dependency.
  private static void report(String format, Object... values) {
    System.out.println(String.format(format, values));
  }

  /** Repeats the assertions until they hold, and fails with their last error after the limit. */
  private static void eventually(Duration limit, ThrowingRunnable assertions) {
    await().pollInSameThread().pollInterval(ofMillis(20)).atMost(limit).untilAsserted(assertions);
  }
}
