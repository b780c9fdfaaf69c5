package dev.netcode.testkit.replay;

import dev.netcode.field.EntityId;
import org.jspecify.annotations.Nullable;

/**
 * Where today's motors first depart from a recording.
 *
 * @param tick the tick whose result differs
 * @param entity the entity for which the result differs
 * @param field a path in its state; or {@code (event)}, {@code (spawn)}, {@code (removal)} or
 *     {@code (teleport)}, with a record and a path if only that differs
 * @param recorded the recording's value
 * @param simulated today's value
 * @param state the entity's state before the tick
 * @param input the entity's input
 * @param thrown what today's motor threw, or null
 */
public record Divergence(
    long tick,
    EntityId entity,
    String field,
    Object recorded,
    Object simulated,
    Object state,
    Object input,
    @Nullable Throwable thrown) {
  @Override
  public String toString() {
    return String.join(
        "\n  ",
        "%s %d departs from the recording at tick %d, in %s."
            .formatted(state.getClass().getSimpleName(), entity.value(), tick, field),
        "recorded: " + recorded,
        "today:    " + simulated + (thrown == null ? "" : ", having thrown " + thrown),
        "state:    " + state,
        "input:    " + input);
  }
}
