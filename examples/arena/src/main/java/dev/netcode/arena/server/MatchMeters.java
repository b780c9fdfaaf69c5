package dev.netcode.arena.server;

import dev.netcode.server.ServerStats;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
  private final Set<String> dropCauses = ConcurrentHashMap.newKeySet();

  MatchMeters(HostedMatch match, MeterRegistry registry) {
    this.match = match;
    this.registry = registry;
    tags = Tags.of("match", match.name());
    Timer tickTimes =
        Timer.builder("arena.tick").tags(tags).serviceLevelObjectives(BUCKETS).register(registry);
    match.reportTickTimesTo(nanos -> tickTimes.record(Duration.ofNanos(nanos)));
    Gauge.builder("arena.players", () -> match.stats().players()).tags(tags).register(registry);
    count("arena.overruns", tags, ServerStats::overruns);
    count("arena.sent.bytes", tags, ServerStats::bytesSent);
    count("arena.received.bytes", tags, ServerStats::bytesReceived);
    count("arena.corrections", tags, ServerStats::corrections);
    count("arena.late.inputs", tags, ServerStats::lateInputs);
    count("arena.faults", tags, ServerStats::faults);
  }

  HostedMatch match() {
    return match;
  }

  /** A transport names a cause only once it has occurred, so this runs before each scrape. */
  void registerNewDropCauses() {
    for (String cause : match.stats().drops().keySet()) {
      if (dropCauses.add(cause)) {
        count("arena.drops", tags.and("cause", cause), now -> now.drops().getOrDefault(cause, 0L));
      }
    }
  }

  private void count(String name, Tags labels, ToDoubleFunction<ServerStats> figure) {
    FunctionCounter.builder(name, match, source -> figure.applyAsDouble(source.stats()))
        .tags(labels)
        .register(registry);
  }
}
