package chase;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import dev.netcode.math.Vec2;
import dev.netcode.report.Correction.Cause;
import dev.netcode.testkit.chromium.Chromium;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A browser of its own with the game's page, judged by what the page draws and shows. */
final class Tab {
  /** A name for loopback that the browser does not know to be one. */
  static final String INSECURE_HOST = "insecure.test";

  /** Notes the circles of the last frame, in metres, and the times of the frames. */
  private static final String PROBE =
      """
      const probe = (window.probe = { circles: [], frameMillis: [], lastFrame: 0, longestGap: 0 });
      const arc = CanvasRenderingContext2D.prototype.arc;
      CanvasRenderingContext2D.prototype.arc = function (x, y, ...rest) {
        probe.circles.push([(x - 400) / 30, (y - 300) / 30]);
        arc.call(this, x, y, ...rest);
      };
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (frame) =>
        request((time) => {
          probe.circles = [];
          const start = performance.now();
          probe.longestGap = Math.max(probe.longestGap, start - probe.lastFrame);
          probe.lastFrame = start;
          frame(time);
          probe.frameMillis.push(performance.now() - start);
        });
      """;

  final Chromium browser;
  private final Path profile;
  private JsonElement cover;

  Tab(Path folder) throws Exception {
    profile = Files.createTempDirectory(folder, "profile");
    browser =
        new Chromium(
            profile,
            "--host-resolver-rules=MAP "
                + INSECURE_HOST
                + " 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
  }

  void connect() throws Exception {
    browser.connect(profile);
    runBeforeEachPage(PROBE);
  }

  /** Returns the id by which the script can be removed. */
  JsonElement runBeforeEachPage(String script) throws InterruptedException {
    return browser
        .call("Page.addScriptToEvaluateOnNewDocument", Map.of("source", "{" + script + "}"))
        .get("identifier");
  }

  void open(URI url) throws InterruptedException {
    browser.open(url);
  }

  /** Returns a figure of the status bar. */
  String shown(String id) throws InterruptedException {
    return browser.text("#" + id);
  }

  /** Returns where the last frame drew the runners, in the order of their ids. */
  List<Vec2> drawn() throws InterruptedException {
    return array("probe.circles").asList().stream()
        .map(JsonElement::getAsJsonArray)
        .map(at -> new Vec2(at.get(0).getAsFloat(), at.get(1).getAsFloat()))
        .toList();
  }

  /** Returns how long each frame since the last call took, in ascending order. */
  double[] takeFrameMillis() throws InterruptedException {
    return array("probe.frameMillis.splice(0)").asList().stream()
        .mapToDouble(JsonElement::getAsDouble)
        .sorted()
        .toArray();
  }

  /** Returns the longest time between two frames since the last call. */
  double takeLongestGapMillis() throws InterruptedException {
    return array("[probe.longestGap, probe.longestGap = 0]").get(0).getAsDouble();
  }

  /** Returns how many corrections of each cause the status bar shows. */
  Map<Cause, Integer> corrections() throws InterruptedException {
    return Pattern.compile("(\\w+)=(\\d+)")
        .matcher(shown("corrections"))
        .results()
        .collect(
            Collectors.toMap(
                each -> Cause.valueOf(each.group(1)), each -> Integer.valueOf(each.group(2))));
  }

  void setKey(String key, boolean down) throws InterruptedException {
    browser.call("Input.dispatchKeyEvent", Map.of("type", down ? "keyDown" : "keyUp", "key", key));
  }

  /** Puts another tab in front, so that this one gets no frames, and its timers are throttled. */
  void hide() throws InterruptedException {
    cover = browser.call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
  }

  /** Hides it, and stops its scripts altogether. */
  void freeze() throws InterruptedException {
    hide();
    browser.call("Page.setWebLifecycleState", Map.of("state", "frozen"));
  }

  void show() throws InterruptedException {
    browser.call("Page.setWebLifecycleState", Map.of("state", "active"));
    browser.call("Target.closeTarget", Map.of("targetId", cover));
    browser.call("Page.bringToFront", Map.of());
  }

  private JsonArray array(String script) throws InterruptedException {
    return browser.evaluate(script).getAsJsonArray();
  }
}
