package dev.netcode.arena.server;

import dev.netcode.server.ServerStats;
import dev.netcode.udp.UdpServer;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/** One match's figures, as Micrometer's meters. */
final class MatchMeters {
  private static final Duration[] BUCKETS =
      LongStream.of(100, 250, 500, 1_000, 2_000, 4_000, 8_000, 16_667, 50_000)
          .mapToObj(micros -> Duration.ofNanos(micros * 1000))
          .toArray(Duration[]::new);

  private final HostedMatch match;
  private final MeterRegistry registry;
  private final Tags tags;

  private MatchMeters(HostedMatch match, MeterRegistry registry) {
    this.match = match;
    this.registry = registry;
    tags = Tags.of("match", match.name());
  }

  static void register(HostedMatch match, MeterRegistry registry) {
    MatchMeters meters = new MatchMeters(match, registry);
    meters.registerLoad();
    meters.registerTotals();
    meters.registerDrops();
  }

  private void registerLoad() {
    Timer tickTimes =
        Timer.builder("arena.tick")
            .description("Time spent on a tick, the bots' play included")
            .tags(tags)
            .serviceLevelObjectives(BUCKETS)
            .register(registry);
    match.reportTickTimesTo(nanos -> tickTimes.record(Duration.ofNanos(nanos)));
    Gauge.builder("arena.players", () -> match.stats().players())
        .description("Players now, bots included")
        .tags(tags)
        .register(registry);
  }

  private void registerTotals() {
    count("arena.overruns", "Updates that took longer than their ticks", ServerStats::overruns);
    count("arena.sent.bytes", "Payload sent, without headers", ServerStats::bytesSent);
    count("arena.received.bytes", "Payload received, without headers", ServerStats::bytesReceived);
    count("arena.corrections", "Wrong predictions of a player's entity", ServerStats::corrections);
    count("arena.late.inputs", "Ticks that ran without a player's input", ServerStats::lateInputs);
    count("arena.faults", "Exceptions from motors and hooks", ServerStats::faults);
  }

  /** Every cause starts at zero, because Prometheus sees no increase in a series' first sample. */
  private void registerDrops() {
    Set<String> causes = new TreeSet<>(UdpServer.dropCauses());
    causes.addAll(match.stats().drops().keySet());
    for (String cause : causes) {
      counter("arena.drops", stats -> stats.drops().getOrDefault(cause, 0L))
          .description("Datagrams, inputs, events and clients that were dropped, by cause")
          .tag("cause", cause)
          .register(registry);
    }
  }

  private void count(String name, String help, ToDoubleFunction<ServerStats> figure) {
    counter(name, figure).description(help).register(registry);
  }

  private FunctionCounter.Builder<HostedMatch> counter(
      String name, ToDoubleFunction<ServerStats> figure) {
    return FunctionCounter.builder(name, match, source -> figure.applyAsDouble(source.stats()))
        .tags(tags);
  }
}
