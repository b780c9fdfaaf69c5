package dev.netcode.arena.server;

import dev.netcode.server.GameHost;
import dev.netcode.udp.UdpServer;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashSet;
import java.util.Set;

/** The figures of a whole host, as Micrometer's meters. */
final class HostMeters {
  private final GameHost host;
  private final String port;
  private final MeterRegistry registry;
  private final Set<String> causes = new HashSet<>();

  HostMeters(GameHost host, String port, MeterRegistry registry) {
    this.host = host;
    this.port = port;
    this.registry = registry;
    Gauge.builder("arena.matches", () -> host.stats().matches())
        .description("Matches now")
        .tag("port", port)
        .register(registry);
    Gauge.builder("arena.free.match.slots", () -> host.stats().freeMatchSlots())
        .description("Matches that could still be opened")
        .tag("port", port)
        .register(registry);
    // Every cause starts at zero, because Prometheus sees no increase in a series' first sample.
    UdpServer.dropCauses().forEach(this::registerDrop);
  }

  /** Adds a counter for each new cause. The host names a match's causes once it has had a match. */
  void registerDrops() {
    host.stats().totals().drops().keySet().forEach(this::registerDrop);
  }

  private void registerDrop(String cause) {
    if (causes.add(cause)) {
      FunctionCounter.builder(
              "arena.drops", host, each -> each.stats().totals().drops().getOrDefault(cause, 0L))
          .description("Datagrams, inputs, events and clients that were dropped, by cause")
          .tags("match", port, "cause", cause)
          .register(registry);
    }
  }
}
