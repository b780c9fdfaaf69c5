package dev.netcode.bridge;

import org.jspecify.annotations.Nullable;

/**
 * The first field in which two results of one tick differ.
 *
 * @param entity the entity, as it was before the tick or when it was spawned in that tick
 * @param worldMotor the number of the world motor whose work differs, from 1, or 0 for the entity's
 *     own motor
 * @param field a path in its state, or {@code (event)}, {@code (spawn)}, {@code (removal)} or
 *     {@code (teleport)}; empty if the motor threw
 * @param thrown what the motor threw, or null
 */
public record Mismatch(
    TrialEntity entity,
    int worldMotor,
    String field,
    Object expected,
    Object actual,
    @Nullable Throwable thrown) {

  public Mismatch withEntity(TrialEntity other) {
    return new Mismatch(other, worldMotor, field, expected, actual, thrown);
  }
}
