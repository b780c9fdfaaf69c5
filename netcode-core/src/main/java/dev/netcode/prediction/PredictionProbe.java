package dev.netcode.prediction;

/**
 * Sees what goes into a reconciler and what it has simulated, so that the testkit can judge it
 * without taking its word. A probe changes nothing and must not throw.
 */
public interface PredictionProbe {
  default void starting(long serverTick, long lastTick) {}

  default void jumping(long lastTick) {}

  default void predicting(long tick) {}

  default void reconciling(long serverTick) {}

  default void reconciled() {}

  /** The motors are about to run, in prediction or in replay. */
  default void simulating(long tick, Object input) {}
}
