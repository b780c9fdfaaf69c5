package dev.netcode.game;

/**
 * Moves one kind of entity by a player's input. The same code runs on the server, in prediction and
 * in replay, so it must be a pure function of its arguments and of static data: no field that
 * changes, no clock, no randomness but {@link Step#random()}, and {@link StrictMath} for
 * trigonometry. Each endpoint makes its own motor and calls it on one thread. A motor that is
 * {@link AutoCloseable} is closed when its endpoint is.
 *
 * <p>If it throws, or returns null, NaN or infinity, the entity keeps its state for that tick, what
 * it emitted or spawned is dropped, and a {@link GameFault} is reported.
 *
 * @param <S> the state record
 * @param <I> the input record
 */
@FunctionalInterface
public interface Motor<S, I> {
  /** Returns the state one tick later. */
  S simulate(S state, I input, Step step);
}
