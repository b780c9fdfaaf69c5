package dev.netcode.arena.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves {@code /metrics} for Prometheus, and {@code /health}. */
public final class Monitor implements AutoCloseable {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final List<HostedMatch> matches = new CopyOnWriteArrayList<>();

  // More than one thread, so that a slow scrape cannot fail the health check.
  private final ExecutorService threads = Executors.newFixedThreadPool(4);
  private final HttpServer http;

  public Monitor(InetSocketAddress address) throws IOException {
    try {
      http = HttpServer.create(address, 0);
    } catch (BindException failure) {
      throw new IOException(
          "Cannot serve metrics on %s: %s. Choose another address with --metrics."
              .formatted(address, failure.getMessage()),
          failure);
    }
    http.createContext("/metrics", this::serveMetrics);
    http.createContext("/health", this::serveHealth);
    http.setExecutor(threads);
    http.start();
  }

  public InetSocketAddress address() {
    return http.getAddress();
  }

  public void watch(HostedMatch match) {
    MatchMeters.register(match, registry);
    matches.add(match);
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }

  private void serveMetrics(HttpExchange exchange) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    reply(exchange, 200, registry.scrape());
  }

  private void serveHealth(HttpExchange exchange) throws IOException {
    List<String> stalled =
        matches.stream().filter(HostedMatch::isStalled).map(HostedMatch::name).toList();
    if (matches.isEmpty() || !stalled.isEmpty()) {
      reply(exchange, 503, "not ticking: " + stalled + "\n");
    } else {
      reply(exchange, 200, "ok\n");
    }
  }

  private static void reply(HttpExchange exchange, int status, String text) throws IOException {
    try (exchange) {
      byte[] body = text.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
