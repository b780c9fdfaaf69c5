package dev.netcode.arena.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.core.instrument.MeterRegistry;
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
  private final List<ArenaHost> hosts = new CopyOnWriteArrayList<>();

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

  public MeterRegistry registry() {
    return registry;
  }

  public void watch(ArenaHost host) {
    hosts.add(host);
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }

  private void serveMetrics(HttpExchange exchange) throws IOException {
    hosts.forEach(ArenaHost::refreshMeters);
    exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    reply(exchange, 200, registry.scrape());
  }

  private void serveHealth(HttpExchange exchange) throws IOException {
    List<String> stalled = hosts.stream().flatMap(host -> host.stalled().stream()).toList();
    if (hosts.isEmpty() || !stalled.isEmpty()) {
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
