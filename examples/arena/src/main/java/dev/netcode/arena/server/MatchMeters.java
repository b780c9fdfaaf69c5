package dev.netcode.arena.server;

import dev.netcode.server.HostedMatch;
import dev.netcode.server.ServerStats;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/** One match's figures, as Micrometer's meters. */
final class MatchMeters {
  private static final Duration[] BUCKETS =
      LongStream.of(100, 250, 500, 1_000, 2_000, 4_000, 8_000, 16_667, 50_000)
          .mapToObj(micros -> Duration.ofNanos(micros * 1000))
          .toArray(Duration[]::new);

  private final MeterRegistry registry;
  private final Tags tags;
  private final Timer tickTimes;
  private final List<Meter> meters = new ArrayList<>();

  MatchMeters(String label, MeterRegistry registry) {
    this.registry = registry;
    tags = Tags.of("match", label);
    tickTimes =
        Timer.builder("arena.tick")
            .description("Time spent on a tick, the bots' play included")
            .tags(tags)
            .serviceLevelObjectives(BUCKETS)
            .register(registry);
    meters.add(tickTimes);
  }

  void recordTick(long busyNanos) {
    tickTimes.record(Duration.ofNanos(busyNanos));
  }

  /** Adds the meters that read the match's statistics. */
  void follow(HostedMatch match) {
    meters.add(
        Gauge.builder("arena.players", () -> match.stats().players())
            .description("Players now, bots included")
            .tags(tags)
            .register(registry));
    count(match, "overruns", "Updates that took longer than their ticks", ServerStats::overruns);
    count(match, "sent.bytes", "Payload sent, without headers", ServerStats::bytesSent);
    count(match, "received.bytes", "Payload received, without headers", ServerStats::bytesReceived);
    count(match, "corrections", "Wrong predictions of a player's entity", ServerStats::corrections);
    count(match, "late.inputs", "Ticks that ran without a player's input", ServerStats::lateInputs);
    count(match, "faults", "Exceptions from motors and hooks", ServerStats::faults);
  }

  /** Takes the meters out of the registry, which would otherwise grow with every match. */
  void remove() {
    meters.forEach(registry::remove);
  }

  private void count(
      HostedMatch match, String name, String help, ToDoubleFunction<ServerStats> figure) {
    meters.add(
        FunctionCounter.builder("arena." + name, match, each -> figure.applyAsDouble(each.stats()))
            .description(help)
            .tags(tags)
            .register(registry));
  }
}
