package dev.netcode.bridge;

import dev.netcode.game.Entity;
import java.util.List;

/**
 * Hears what a client predicts and replays, so that the testkit need not trust the client's own
 * reports. A probe must not throw.
 */
public interface PredictionProbe {
  /** The first snapshot has come, and the client will predict on from {@code lastTick}. */
  default void starting(long serverTick, long lastTick) {}

  /** The prediction clock has jumped, and the client will predict on from {@code lastTick}. */
  default void jumping(long lastTick) {}

  /** The client is about to take the input of a new tick. */
  default void predicting(long tick) {}

  /** The client is about to compare its prediction with a snapshot. */
  default void reconciling(long serverTick) {}

  /** That comparison is over, and so is any replay that it caused. */
  default void reconciled() {}

  /** The motors are about to run, in prediction or in replay. */
  default void simulating(long tick, Object input) {}

  /** A motor has asked what the player saw when they made the input of a tick. */
  default void saw(long tick, Class<?> kind, List<? extends Entity<?>> seen) {}

  /** Returns a probe that calls this one and then another. */
  default PredictionProbe andThen(PredictionProbe second) {
    PredictionProbe first = this;
    return new PredictionProbe() {
      @Override
      public void starting(long serverTick, long lastTick) {
        first.starting(serverTick, lastTick);
        second.starting(serverTick, lastTick);
      }

      @Override
      public void jumping(long lastTick) {
        first.jumping(lastTick);
        second.jumping(lastTick);
      }

      @Override
      public void predicting(long tick) {
        first.predicting(tick);
        second.predicting(tick);
      }

      @Override
      public void reconciling(long serverTick) {
        first.reconciling(serverTick);
        second.reconciling(serverTick);
      }

      @Override
      public void reconciled() {
        first.reconciled();
        second.reconciled();
      }

      @Override
      public void simulating(long tick, Object input) {
        first.simulating(tick, input);
        second.simulating(tick, input);
      }

      @Override
      public void saw(long tick, Class<?> kind, List<? extends Entity<?>> seen) {
        first.saw(tick, kind, seen);
        second.saw(tick, kind, seen);
      }
    };
  }
}
