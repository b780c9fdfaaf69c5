package dev.netcode.game;

/**
 * Moves one kind of entity that takes no input, such as a lift or a rocket. The rules of {@link
 * Motor} apply.
 *
 * @param <S> the state record
 */
@FunctionalInterface
public interface AutonomousMotor<S> {
  /** Returns the state one tick later. */
  S simulate(S state, Step step);
}
