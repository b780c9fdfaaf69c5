package dev.netcode.arena.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.netcode.server.GameHost;
import dev.netcode.server.HostStats;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Flow;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reports a {@link GameHost} to the Agones sidecar in its pod, and ends the host when the pod is no
 * longer needed. It uses nothing of the arena, so that it can be copied. The host must open its
 * matches on demand, because a host that has a match counts as in use.
 */
public final class Agones {
  private static final Logger LOG = LoggerFactory.getLogger(Agones.class);
  private static final String PORT_VARIABLE = "AGONES_SDK_HTTP_PORT";
  private static final String COUNTER = "/v1beta1/counters/matches";
  private static final Duration PERIOD = Duration.ofSeconds(1);
  private static final Duration JOIN_WAIT = Duration.ofSeconds(60);
  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(2);
  private static final int SHUTDOWN_WAIT_SECONDS = 5;

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final String sidecar;
  private final GameHost host;
  private final String pin;
  private final BooleanSupplier ticking;
  private final long periodNanos;
  private final long joinWaitNanos;
  private final CountDownLatch shutdownSent = new CountDownLatch(1);
  private final CountDownLatch stopped = new CountDownLatch(1);

  // The watch writes these, on a thread of the HTTP client.
  private volatile String lastAllocation = "";
  private volatile long lastNeededAtNanos;
  private volatile boolean allocated;

  // Only the reporting thread uses these. A reservation is an allocation whose match has not been
  // opened yet, and is stored as the time at which it expires.
  private final ArrayDeque<Long> reservations = new ArrayDeque<>();
  private final Set<String> failing = new HashSet<>();
  private CompletableFuture<?> watch = CompletableFuture.completedFuture(null);
  private long expectedCount;
  private long matchesOpened;
  private boolean readySent;

  Agones(
      String port,
      GameHost host,
      String pin,
      BooleanSupplier ticking,
      Duration period,
      Duration joinWait) {
    if (!port.matches("[1-9][0-9]{0,4}") || Integer.parseInt(port) > 65_535) {
      throw new IllegalArgumentException(
          "%s is \"%s\". Set it to a port from 1 to 65535, or unset it outside Agones."
              .formatted(PORT_VARIABLE, port));
    }
    sidecar = "http://127.0.0.1:" + port;
    this.host = host;
    this.pin = pin;
    this.ticking = ticking;
    periodNanos = period.toNanos();
    joinWaitNanos = joinWait.toNanos();
  }

  /** Says whether this process runs beside a sidecar. */
  public static boolean isPresent() {
    return System.getenv(PORT_VARIABLE) != null;
  }

  /**
   * Starts reporting, and has SIGTERM drain the host. Without a sidecar it does nothing.
   *
   * @param pin the fingerprint of the server's key, for the matchmaker to pass to clients
   * @param ticking says whether the host is making progress. Any thread may call it.
   * @param grace how long matches may go on after SIGTERM
   */
  public static Optional<Agones> start(
      GameHost host, String pin, BooleanSupplier ticking, Duration grace) {
    String port = System.getenv(PORT_VARIABLE);
    if (port == null) {
      return Optional.empty();
    }
    Agones agones = new Agones(port, host, pin, ticking, PERIOD, JOIN_WAIT);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> agones.stop(grace)));
    agones.startReporting();
    return Optional.of(agones);
  }

  /**
   * Returns once SIGTERM has been handled. Call it after the host has ended, because Kubernetes may
   * restart a container that exits before Agones has deleted its pod.
   */
  public void awaitSigterm() throws InterruptedException {
    stopped.await();
  }

  void startReporting() {
    Thread thread = new Thread(this::reportUntilShutdown, "agones");
    thread.setDaemon(true);
    thread.start();
  }

  /** Drains the host, closes it after the grace, and gives the sidecar a moment to hear of it. */
  void stop(Duration grace) {
    host.drain();
    long deadlineNanos = System.nanoTime() + grace.toNanos();
    try {
      while (host.stats().matches() > 0 && System.nanoTime() - deadlineNanos < 0) {
        Thread.sleep(20);
      }
      host.close();
      if (!shutdownSent.await(SHUTDOWN_WAIT_SECONDS, SECONDS)) {
        LOG.warn("Stopping although the Agones sidecar has not accepted /shutdown");
      }
    } catch (InterruptedException impatience) {
      Thread.currentThread().interrupt();
    } finally {
      stopped.countDown();
    }
  }

  private void reportUntilShutdown() {
    try {
      do {
        report();
      } while (shutdownSent.getCount() > 0 && !stopped.await(periodNanos, NANOSECONDS));
    } catch (InterruptedException impatience) {
      Thread.currentThread().interrupt();
    } finally {
      watch.cancel(true);
    }
  }

  /** Each step that fails is tried again in the next period, and holds up none of the others. */
  private void report() throws InterruptedException {
    if (watch.isDone()) {
      // The sidecar starts each stream with the present state, so a break loses no allocation.
      watch =
          http.sendAsync(
              request("/watch/gameserver").build(), BodyHandlers.fromLineSubscriber(new Watcher()));
    }
    boolean healthy = ticking.getAsBoolean();
    if (healthy) {
      attempt("health", () -> send("POST", "/health", Map.of()));
    }
    attempt("the counter \"matches\"", this::updateCounter);
    // Sent to a server that is already allocated, /ready would offer it as an unused one.
    if (healthy && !readySent && !allocated && !host.isDraining()) {
      attempt("ready", this::sendReady);
    }
    if (host.stats().matches() > 0) {
      lastNeededAtNanos = System.nanoTime();
    } else if (host.isDraining()) {
      attempt("shutdown", this::sendShutdown);
    } else if (allocated && System.nanoTime() - lastNeededAtNanos > joinWaitNanos) {
      LOG.info("Ending, because this server is allocated and nobody has come to play");
      host.drain();
    }
  }

  private void sendReady() throws IOException, InterruptedException {
    send("PUT", "/metadata/annotation", Map.of("key", "pin", "value", pin));
    send("POST", "/ready", Map.of());
    readySent = true;
  }

  private void sendShutdown() throws IOException, InterruptedException {
    send("POST", "/shutdown", Map.of());
    shutdownSent.countDown();
  }

  /**
   * Keeps the count at the open matches plus the reservations, so that the capacity less the count
   * is the free slots. Each allocation adds to the count too. Setting the count would erase one
   * that came just before, so only differences are sent.
   */
  private void updateCounter() throws IOException, InterruptedException {
    // The host is read first, so that the counter includes the allocation of every match here.
    HostStats stats = host.stats();
    long capacity = host.isDraining() ? 0 : stats.matches() + stats.freeMatchSlots();
    JsonElement counter = JsonParser.parseString(exchange(request(COUNTER)));
    if (number(counter, "capacity") != capacity) {
      send("PATCH", COUNTER, Map.of("capacity", Long.toString(capacity)));
    }
    // The sidecar cuts the count down to the capacity.
    long count = Math.min(number(counter, "count"), capacity);
    updateReservations(count - expectedCount, stats.matches() + stats.matchesEnded());
    long wanted = Math.min(stats.matches() + reservations.size(), capacity);
    // A request that fails may still have been applied. With the lower figure, the error is at
    // worst a reservation too many, which expires.
    expectedCount = Math.min(count, wanted);
    if (wanted != count) {
      send("PATCH", COUNTER, Map.of("countDiff", Long.toString(wanted - count)));
      expectedCount = wanted;
    }
  }

  private void updateReservations(long newAllocations, long openedSoFar) {
    long nowNanos = System.nanoTime();
    for (long left = newAllocations; left > 0; left--) {
      reservations.addLast(nowNanos + joinWaitNanos);
    }
    for (; matchesOpened < openedSoFar; matchesOpened++) {
      reservations.pollFirst();
    }
    reservations.removeIf(expiryNanos -> nowNanos - expiryNanos > 0);
  }

  private void attempt(String what, Step step) throws InterruptedException {
    try {
      step.run();
      failing.remove(what);
    } catch (IOException | RuntimeException failure) {
      if (failing.add(what)) {
        LOG.warn(
            "Could not report {} to {}, and will retry: {}", what, sidecar, failure.toString());
      }
    }
  }

  private void send(String method, String path, Map<String, String> body)
      throws IOException, InterruptedException {
    exchange(request(path).method(method, BodyPublishers.ofString(new Gson().toJson(body))));
  }

  private String exchange(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response = http.send(request.build(), BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException("Status " + response.statusCode() + ": " + response.body());
    }
    return response.body();
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(sidecar + path))
        .header("Content-Type", "application/json")
        .timeout(REQUEST_TIMEOUT);
  }

  /** The sidecar writes a 64-bit number as a string, and may leave out a zero. */
  private static long number(JsonElement json, String key) {
    String text = text(json, key);
    return text.isEmpty() ? 0 : Long.parseLong(text);
  }

  /** Returns the text at a path of keys, or the empty string if there is none. */
  private static String text(JsonElement json, String... path) {
    JsonElement found = json;
    for (String key : path) {
      if (!found.isJsonObject() || !found.getAsJsonObject().has(key)) {
        return "";
      }
      found = found.getAsJsonObject().get(key);
    }
    return found.isJsonPrimitive() ? found.getAsString() : "";
  }

  private interface Step {
    void run() throws IOException, InterruptedException;
  }

  /** Reads the watch, which has a line of JSON for each change to the pod's GameServer resource. */
  private final class Watcher implements Flow.Subscriber<String> {
    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(String line) {
      JsonElement change = JsonParser.parseString(line);
      // The state stays the same when a server is allocated again, but this annotation changes.
      String allocation =
          text(change, "result", "object_meta", "annotations", "agones.dev/last-allocated");
      if (text(change, "result", "status", "state").equals("Allocated")
          && (!allocated || !allocation.equals(lastAllocation))) {
        lastAllocation = allocation;
        lastNeededAtNanos = System.nanoTime();
        allocated = true;
      }
    }

    @Override
    public void onError(Throwable failure) {
      LOG.debug("The watch broke, and will be opened again", failure);
    }

    @Override
    public void onComplete() {
      LOG.debug("The watch ended, and will be opened again");
    }
  }
}
