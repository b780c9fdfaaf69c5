package dev.netcode.benchmarks.bandwidth;

import dev.netcode.client.EntityView;
import dev.netcode.field.EntityId;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Checks what a client decodes. Frames come faster than snapshots, so each new value must be that
 * of the snapshot that has just arrived. An entity's first may be older, as it is shown late.
 */
final class AccuracyCheck {
  private static final int FIRST_VALUE_MAX_AGE_TICKS = 256;

  private final BiFunction<EntityId, Long, BodyPose> truth;
  private final ArrayDeque<Arrival> inFlight = new ArrayDeque<>();
  private final Map<EntityId, BodyPose> held = new HashMap<>();

  /** Values that were checked and right. */
  long rightValues;

  /** Values that stayed as they were, because their snapshot's baseline was lost. */
  long undecodedValues;

  AccuracyCheck(BiFunction<EntityId, Long, BodyPose> truth) {
    this.truth = truth;
  }

  void expect(long tick, long arrivalNanos) {
    inFlight.addLast(new Arrival(tick, arrivalNanos));
  }

  /** Throws if a value is wrong. */
  void check(List<EntityView<BodyPose>> entities, long nowNanos) {
    long tick = -1;
    while (!inFlight.isEmpty() && inFlight.peekFirst().nanos <= nowNanos) {
      tick = inFlight.removeFirst().tick;
    }
    for (int index = 0; tick >= 0 && index < entities.size(); index++) {
      check(entities.get(index).id(), entities.get(index).authoritative(), tick);
    }
  }

  void check(EntityId id, BodyPose decoded, long tick) {
    BodyPose before = held.put(id, decoded);
    long oldestTick = before == null ? Math.max(0, tick - FIRST_VALUE_MAX_AGE_TICKS) : tick;
    for (long candidate = tick; candidate >= oldestTick; candidate--) {
      if (decoded.isRoundingOf(truth.apply(id, candidate))) {
        rightValues++;
        return;
      }
    }
    if (!decoded.equals(before)) {
      throw new IllegalStateException(
          "At tick %d, %s was decoded as %s.".formatted(tick, truth.apply(id, tick), decoded));
    }
    undecodedValues++;
  }

  private record Arrival(long tick, long nanos) {}
}
