package dev.netcode.arena.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.arena.rules.Rules;
import dev.netcode.udp.UdpServer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchMetersTest {
  @Test
  void theFirstScrapeHasEveryDropCounterAtZeroAndHelpForEverySeries() {
    var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    UdpServer socket =
        UdpServer.builder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).bind();
    try (ArenaHost host = new ArenaHost(unused -> Rules.server(), socket, 1, 0, registry)) {
      host.openDefaultMatch();
      host.refreshMeters();
      List<String> lines = registry.scrape().lines().toList();

      for (String cause :
          List.of("malformed", "forged", "receive-queue-full", "socket-error", "refused-client")) {
        assertThat(lines)
            .contains(
                "arena_drops_total{cause=\"%s\",match=\"%d\"} 0.0".formatted(cause, socket.port()));
      }
      assertThat(lines)
          .filteredOn(line -> line.startsWith("# HELP"))
          .anyMatch(line -> line.contains("arena_drops_total"))
          .allMatch(line -> line.matches("# HELP \\w+ \\w.+"));
    }
  }
}
