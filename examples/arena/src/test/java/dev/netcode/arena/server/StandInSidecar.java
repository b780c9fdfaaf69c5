package dev.netcode.arena.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Stands in for the Agones sidecar on loopback. It accepts only the paths and bodies that Agones
 * documents for the calls that the arena needs, and notes every other request.
 */
public final class StandInSidecar implements AutoCloseable {
  static final String READ_COUNTER = "GET /v1beta1/counters/matches";
  static final String PATCH_COUNTER = "PATCH /v1beta1/counters/matches";
  static final String WATCH = "GET /watch/gameserver";

  // A socket that is bound but does not listen holds the port, and connections to it are refused.
  private final Socket placeholder = new Socket();
  private final InetSocketAddress address;
  private final List<String> calls = new ArrayList<>();
  private final List<String> refused = new ArrayList<>();
  private final Set<String> failing = new HashSet<>();
  private final List<HttpExchange> watches = new ArrayList<>();
  private HttpServer http;
  private String state = "Scheduled";
  private String pin = "";
  private long count;
  private long capacity = 1;
  private int allocations;
  private boolean allocateBeforePatch;

  public StandInSidecar() throws IOException {
    placeholder.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
    address = (InetSocketAddress) placeholder.getLocalSocketAddress();
  }

  public void listen() throws IOException {
    placeholder.close();
    http = HttpServer.create(address, 0);
    http.createContext("/", this::serve);
    http.start();
  }

  public String port() {
    return String.valueOf(address.getPort());
  }

  public synchronized String state() {
    return state;
  }

  public synchronized String pin() {
    return pin;
  }

  public synchronized long freeSlots() {
    return capacity - count;
  }

  public synchronized List<String> refused() {
    return List.copyOf(refused);
  }

  /** Does what the allocation on the Agones page does. */
  public synchronized void allocate() {
    count = Math.min(count + 1, capacity);
    allocations++;
    enter("Allocated");
  }

  /** Has an allocation come between the server's reading of the counter and its next change. */
  synchronized void allocateBeforeNextPatch() {
    allocateBeforePatch = true;
  }

  /** Has these calls, and no others, answered with status 503. */
  synchronized void fail(String... newFailing) {
    failing.clear();
    failing.addAll(List.of(newFailing));
  }

  synchronized void dropWatches() {
    watches.forEach(HttpExchange::close);
    watches.clear();
  }

  synchronized int calls(String call) {
    return Collections.frequency(calls, call);
  }

  @Override
  public void close() throws IOException {
    placeholder.close();
    if (http != null) {
      http.stop(0);
    }
  }

  private synchronized void serve(HttpExchange exchange) throws IOException {
    String call = exchange.getRequestMethod() + " " + exchange.getRequestURI();
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    calls.add(call);
    try {
      require("application/json".equals(exchange.getRequestHeaders().getFirst("Content-Type")));
      require(call.startsWith("GET") == body.isEmpty());
      if (failing.contains(call)) {
        reply(exchange, 503, "{\"code\":14,\"message\":\"unavailable\"}");
      } else if (call.equals(WATCH)) {
        exchange.sendResponseHeaders(200, 0);
        watches.add(exchange);
        enter(state);
      } else {
        reply(exchange, 200, answer(call, body));
      }
    } catch (RuntimeException undocumented) {
      refused.add(call + " " + body);
      reply(exchange, 400, "{\"code\":3,\"message\":\"invalid argument\"}");
    }
  }

  private String answer(String call, String body) {
    switch (call) {
      case "POST /health" -> require(body.equals("{}"));
      case "POST /ready", "POST /shutdown" -> {
        require(body.equals("{}"));
        enter(call.endsWith("ready") ? "Ready" : "Shutdown");
      }
      case "PUT /metadata/annotation" -> {
        JsonObject pair = JsonParser.parseString(body).getAsJsonObject();
        require(pair.keySet().equals(Set.of("key", "value")));
        require(pair.get("key").getAsString().equals("pin"));
        pin = pair.get("value").getAsString();
      }
      case PATCH_COUNTER -> patch(JsonParser.parseString(body).getAsJsonObject());
      default -> require(call.equals(READ_COUNTER));
    }
    return call.contains("counters")
        ? "{\"name\":\"matches\",\"count\":\"%d\",\"capacity\":\"%d\"}".formatted(count, capacity)
        : "{}";
  }

  private void patch(JsonObject change) {
    if (allocateBeforePatch) {
      allocateBeforePatch = false;
      allocate();
    }
    require(change.size() == 1);
    String field = change.keySet().iterator().next();
    require(change.getAsJsonPrimitive(field).isString());
    long value = change.get(field).getAsLong();
    if (field.equals("capacity")) {
      require(value >= 0);
      capacity = value;
      count = Math.min(count, capacity);
    } else {
      require(field.equals("count") || (field.equals("countDiff") && value != 0));
      long newCount = field.equals("count") ? value : count + value;
      require(newCount >= 0 && newCount <= capacity);
      count = newCount;
    }
    enter(state);
  }

  private void enter(String newState) {
    state = newState;
    String annotations =
        allocations == 0
            ? ""
            : "\"agones.dev/last-allocated\":\"2026-01-01T00:00:%02dZ\"".formatted(allocations);
    String line =
        "{\"result\":{\"object_meta\":{\"annotations\":{%s}},\"status\":{\"state\":\"%s\"}}}"
            .formatted(annotations, state);
    watches.removeIf(watch -> !write(watch, line + "\n"));
  }

  private static boolean write(HttpExchange watch, String line) {
    try {
      watch.getResponseBody().write(line.getBytes(UTF_8));
      watch.getResponseBody().flush();
      return true;
    } catch (IOException closed) {
      return false;
    }
  }

  private static void reply(HttpExchange exchange, int status, String json) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, json.length());
      exchange.getResponseBody().write(json.getBytes(UTF_8));
    }
  }

  private static void require(boolean documented) {
    if (!documented) {
      throw new IllegalArgumentException();
    }
  }
}
