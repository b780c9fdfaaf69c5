package dev.netcode.client;

import dev.netcode.history.IdTable;
import dev.netcode.prediction.PredictedBody;
import java.util.ArrayDeque;

/**
 * The last predictions of the entities that a client has lately ceased to predict by distance. The
 * server judges an input by the frame in which it was made, so a motor that asks what the player
 * saw needs them for as long as such an input may be simulated.
 */
final class FormerlyNearby {
  // In the order in which they left.
  private final ArrayDeque<Former> formers = new ArrayDeque<>();

  /** Keeps a body, given the predicted tick from which it is not drawn or does not exist. */
  void add(PredictedBody<?> body, long leftTick) {
    formers.add(new Former(body, leftTick));
  }

  void forgetBefore(long tick) {
    while (!formers.isEmpty() && formers.element().leftTick() < tick) {
      formers.remove();
    }
  }

  /** Returns the bodies that were drawn in a frame with a given newest predicted tick. */
  IdTable<PredictedBody<?>> drawnAt(long newestTick) {
    IdTable<PredictedBody<?>> drawn = new IdTable<>();
    for (Former former : formers) {
      PredictedBody<?> body = former.body();
      if (body.firstShownTick() <= newestTick
          && newestTick < former.leftTick()
          && body.stateAt(newestTick) != null) {
        drawn.put(body.id().value(), body);
      }
    }
    return drawn;
  }

  private record Former(PredictedBody<?> body, long leftTick) {}
}
