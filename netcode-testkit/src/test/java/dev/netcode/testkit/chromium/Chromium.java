package dev.netcode.testkit.chromium;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A headless browser with one tab, driven through its DevTools socket on loopback. The check in
 * examples/browser compiles this folder too.
 */
public final class Chromium implements WebSocket.Listener {
  private static final int TIMEOUT_SECONDS = 120;

  /** Script errors and what the browser logged, such as a blocked request, since the last open. */
  public final List<String> problems = new ArrayList<>();

  public final List<String> requests = new ArrayList<>();
  private final BlockingQueue<String> inbox = new LinkedBlockingQueue<>();
  private final StringBuilder partial = new StringBuilder();
  private final Process process;
  private WebSocket socket;
  private String session;
  private int lastId;
  private boolean loaded;

  /** Starts it. A flag that is given here takes the place of the usual one of that name. */
  public Chromium(Path profile, String... flags) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(executable());
    command.addAll(
        List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-dev-shm-usage",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--remote-debugging-port=0",
            "--user-data-dir=" + profile));
    command.addAll(List.of(flags));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("TMPDIR", profile.toString());
    process =
        builder
            .redirectErrorStream(true)
            .redirectOutput(profile.resolve("output.txt").toFile())
            .start();
  }

  public void connect(Path profile) throws Exception {
    Path portFile = profile.resolve("DevToolsActivePort");
    for (int wait = 0; !Files.exists(portFile) || Files.readAllLines(portFile).size() < 2; wait++) {
      assertThat(process.isAlive() && wait < 20 * TIMEOUT_SECONDS)
          .as("Chromium starts: %s", Files.readString(profile.resolve("output.txt")))
          .isTrue();
      Thread.sleep(50);
    }
    URI address = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(portFile)));
    socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(address, this).join();
    JsonElement tab = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .getAsString();
    for (String domain : List.of("Page", "Runtime", "Network", "Log")) {
      call(domain + ".enable", Map.of());
    }
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1280, "height", 720, "deviceScaleFactor", 1, "mobile", false));
  }

  public void open(Path page) throws InterruptedException {
    open(page.toUri());
  }

  public void open(URI page) throws InterruptedException {
    problems.clear();
    requests.clear();
    loaded = false;
    call("Page.navigate", Map.of("url", page.toString()));
    if (!loaded) {
      await(message -> loaded);
    }
  }

  public JsonElement evaluate(String script) throws InterruptedException {
    JsonObject reply =
        call("Runtime.evaluate", Map.of("expression", script, "returnByValue", true));
    assertThat(reply.get("exceptionDetails")).as(script).isNull();
    return reply.getAsJsonObject("result").get("value");
  }

  public String text(String selector) throws InterruptedException {
    return evaluate("document.querySelector('" + selector + "').textContent").getAsString();
  }

  public void click(String selector, double share) throws InterruptedException {
    drag(selector, share, share);
  }

  /** Drags the mouse across an element, between two shares of its width. */
  public void drag(String selector, double fromShare, double toShare) throws InterruptedException {
    drag(selector, fromShare, toShare, 0);
  }

  /** Drags from the middle of an element's height, and drifts down by some pixels on the way. */
  public void drag(String selector, double fromShare, double toShare, int driftPixels)
      throws InterruptedException {
    JsonObject box = reveal(selector);
    mouse("mouseMoved", "none", box, fromShare, 0);
    mouse("mousePressed", "left", box, fromShare, 0);
    mouse("mouseMoved", "left", box, (fromShare + toShare) / 2, 0);
    mouse("mouseMoved", "left", box, toShare, driftPixels);
    mouse("mouseReleased", "left", box, toShare, driftPixels);
  }

  public void hover(String selector, double share) throws InterruptedException {
    mouse("mouseMoved", "none", reveal(selector), share, 0);
  }

  public void press(Key... keys) throws InterruptedException {
    for (Key key : keys) {
      for (String type : List.of("keyDown", "keyUp")) {
        call(
            "Input.dispatchKeyEvent",
            Map.of(
                "type",
                type,
                "key",
                key.value,
                "windowsVirtualKeyCode",
                key.code,
                "text",
                key.text,
                "modifiers",
                key.modifiers));
      }
    }
  }

  public boolean hasFocus(String selector) throws InterruptedException {
    return evaluate("document.activeElement.matches('" + selector + "')").getAsBoolean();
  }

  /** Says whether an element's top and bottom are in the window, with nothing over them. */
  public boolean isOnScreen(String selector) throws InterruptedException {
    String script =
        """
        ((node) => {
          const { x, width, top, bottom } = node.getBoundingClientRect();
          return [top + 2, bottom - 2].every((y) => node.contains(document.elementFromPoint(x + width / 2, y)));
        })(document.querySelector('%s'))
        """;
    return evaluate(script.replace("%s", selector)).getAsBoolean();
  }

  public void screenshot(Path file) throws IOException, InterruptedException {
    String png = call("Page.captureScreenshot", Map.of()).get("data").getAsString();
    Files.write(file, Base64.getDecoder().decode(png));
  }

  public void quit() throws InterruptedException {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroy();
    if (!process.waitFor(TIMEOUT_SECONDS, SECONDS)) {
      process.destroyForcibly();
    }
    children.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
    partial.append(text);
    if (last) {
      inbox.add(partial.toString());
      partial.setLength(0);
    }
    return WebSocket.Listener.super.onText(from, text, last);
  }

  private JsonObject reveal(String selector) throws InterruptedException {
    String node = "document.querySelector('" + selector + "')";
    evaluate(node + ".scrollIntoView({ block: 'nearest' })");
    return evaluate(node + ".getBoundingClientRect().toJSON()").getAsJsonObject();
  }

  private void mouse(String type, String button, JsonObject box, double share, int downPixels)
      throws InterruptedException {
    double x = box.get("x").getAsDouble() + share * box.get("width").getAsDouble();
    double y = box.get("y").getAsDouble() + box.get("height").getAsDouble() / 2 + downPixels;
    call(
        "Input.dispatchMouseEvent",
        Map.of("type", type, "x", x, "y", y, "button", button, "clickCount", 1));
  }

  /** Sends a command of the DevTools protocol to the tab, and returns its result. */
  public JsonObject call(String method, Map<String, ?> parameters) throws InterruptedException {
    int id = ++lastId;
    Map<String, Object> request =
        new HashMap<>(Map.of("id", id, "method", method, "params", parameters));
    request.put("sessionId", session);
    socket.sendText(new Gson().toJson(request), true).join();
    JsonObject reply = await(message -> message.has("id") && message.get("id").getAsInt() == id);
    assertThat(reply.get("error")).as(method).isNull();
    return reply.getAsJsonObject("result");
  }

  private JsonObject await(Predicate<JsonObject> wanted) throws InterruptedException {
    while (true) {
      String text = inbox.poll(TIMEOUT_SECONDS, SECONDS);
      assertThat(text).as("Chromium's answer").isNotNull();
      JsonObject message = JsonParser.parseString(text).getAsJsonObject();
      switch (message.has("method") ? message.get("method").getAsString() : "") {
        case "Page.loadEventFired" -> loaded = true;
        case "Runtime.exceptionThrown", "Log.entryAdded" -> problems.add(text);
        case "Network.requestWillBeSent" ->
            requests.add(
                message
                    .getAsJsonObject("params")
                    .getAsJsonObject("request")
                    .get("url")
                    .getAsString());
        default -> {}
      }
      if (wanted.test(message)) {
        return message;
      }
    }
  }

  private static String executable() {
    String name = System.getenv().getOrDefault("CHROMIUM", "chromium");
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder).resolve(name))
            .filter(Files::isExecutable)
            .findFirst();
    String reason = "There is no " + name + ". Put chromium on PATH, or its path in CHROMIUM.";
    assumeTrue(found.isPresent() || System.getenv("CI") != null, reason);
    return found.orElseThrow(() -> new AssertionError(reason)).toString();
  }

  /** Keys as DevTools describes them. Among the modifiers, Ctrl is 2 and Shift is 8. */
  public enum Key {
    TAB("Tab", 9, "", 0),
    SHIFT_TAB("Tab", 9, "", 8),
    ENTER("Enter", 13, "\r", 0),
    END("End", 35, "", 0),
    RIGHT("ArrowRight", 39, "", 0),
    DOWN("ArrowDown", 40, "", 0),
    CTRL_C("c", 67, "", 2);

    final String value;
    final int code;
    final String text;
    final int modifiers;

    Key(String value, int code, String text, int modifiers) {
      this.value = value;
      this.code = code;
      this.text = text;
      this.modifiers = modifiers;
    }
  }
}
