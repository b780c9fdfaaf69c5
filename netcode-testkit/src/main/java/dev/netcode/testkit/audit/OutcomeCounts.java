package dev.netcode.testkit.audit;

import dev.netcode.report.Correction;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What assertions and the drain need of one client's tick reports, in constant space. */
public final class OutcomeCounts {
  // Server code, bots and inexact world motors cause these even on a quiet network.
  private static final Set<Correction.Cause> UNFORESEEABLE =
      Set.of(
          Correction.Cause.SERVER_CHANGE,
          Correction.Cause.OTHER_ENTITY,
          Correction.Cause.WORLD_MOTOR,
          Correction.Cause.APPROXIMATION);

  private final Map<Outcome, TickReport> firstByOutcome = new EnumMap<>(Outcome.class);
  private @Nullable TickReport firstCorrected;

  /** The last report of something that a quiet network and a pure motor never cause. */
  @Nullable TickReport lastTrouble;

  long serverTick = -1;
  private long firstReplayedTick;
  private int replayed;

  public Map<Outcome, TickReport> firstByOutcome() {
    return Collections.unmodifiableMap(firstByOutcome);
  }

  public @Nullable TickReport firstCorrected() {
    return firstCorrected;
  }

  void add(TickReport report) {
    serverTick = report.serverTick();
    firstByOutcome.putIfAbsent(report.outcome(), report);
    boolean trouble = report.misses() > 0;
    for (int index = 0; index < report.corrections().size(); index++) {
      Correction.Cause cause = report.corrections().get(index).cause();
      trouble |= !UNFORESEEABLE.contains(cause);
      firstCorrected = firstCorrected == null ? report : firstCorrected;
    }
    lastTrouble = trouble ? report : lastTrouble;
  }

  void replayed(long firstTick, int count) {
    firstReplayedTick = firstTick;
    replayed = count;
  }

  public List<Long> lastReplayedTicks() {
    return LongStream.range(firstReplayedTick, firstReplayedTick + replayed).boxed().toList();
  }

  public void clear() {
    firstByOutcome.clear();
    firstCorrected = null;
    replayed = 0;
  }

  public static String describe(TickReport report) {
    return "%s at tick %d, for the snapshot of tick %d%s"
        .formatted(
            report.outcome(),
            report.inputTick(),
            report.serverTick(),
            report.corrections().stream()
                .map(OutcomeCounts::describe)
                .collect(Collectors.joining()));
  }

  private static String describe(Correction correction) {
    return "; entity %d (%s)%s"
        .formatted(
            correction.entity().value(),
            correction.cause(),
            correction.fields().stream()
                .map(
                    field ->
                        " "
                            + StateComparison.describe(
                                field.name(), field.predicted(), field.actual()))
                .collect(Collectors.joining(",")));
  }
}
