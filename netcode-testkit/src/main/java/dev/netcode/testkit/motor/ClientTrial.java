package dev.netcode.testkit.motor;

import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.Mismatch;
import dev.netcode.bridge.TickResult;
import dev.netcode.bridge.TrialEntity;
import dev.netcode.bridge.TrialWorld;
import dev.netcode.field.EntityId;
import dev.netcode.testkit.motor.ReferenceRun.Frame;
import java.util.List;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compares a tick on the server's world with the same tick on a client's version of that world.
 *
 * <p>An inexact world motor may differ only because it has just run on another world. So in a game
 * with world motors, a difference counts only if new motors on both sides show it too.
 */
final class ClientTrial implements AutoCloseable {
  private final GameModel<?> game;
  private final TrialWorld kept;

  ClientTrial(GameModel<?> game) {
    this.game = game;
    kept = new TrialWorld(game);
  }

  /** Compares a tick of the reference run, on a client whose ids are mapped from the server's. */
  @Nullable Mismatch compare(
      Frame frame,
      List<TrialEntity> onClient,
      LongUnaryOperator newId,
      Predicate<TrialEntity> judged) {
    Mismatch found = rerun(kept, frame.result(), onClient, newId, judged);
    return found == null || game.worldMotors().isEmpty()
        ? found
        : compareOnNewMotors(frame.tick(), frame.world(), onClient, newId, judged);
  }

  /** Compares a tick on a world that the reference run did not have. */
  @Nullable Mismatch compare(
      long tick,
      List<TrialEntity> onServer,
      List<TrialEntity> onClient,
      Predicate<TrialEntity> judged) {
    kept.load(onServer);
    Mismatch found = rerun(kept, kept.attempt(tick), onClient, id -> id, judged);
    return found == null || game.worldMotors().isEmpty()
        ? found
        : compareOnNewMotors(tick, onServer, onClient, id -> id, judged);
  }

  @Override
  public void close() {
    kept.close();
  }

  private @Nullable Mismatch compareOnNewMotors(
      long tick,
      List<TrialEntity> onServer,
      List<TrialEntity> onClient,
      LongUnaryOperator newId,
      Predicate<TrialEntity> judged) {
    try (TrialWorld server = new TrialWorld(game);
        TrialWorld client = new TrialWorld(game)) {
      server.load(onServer);
      return rerun(client, server.attempt(tick), onClient, newId, judged);
    }
  }

  private @Nullable Mismatch rerun(
      TrialWorld client,
      TickResult expected,
      List<TrialEntity> onClient,
      LongUnaryOperator newId,
      Predicate<TrialEntity> judged) {
    // The reference run threw nothing, so a throw here comes from a world that the check made up.
    if (expected.faults().stream()
        .map(TickResult.Fault::entity)
        .anyMatch(entity -> entity == null || judged.test(entity))) {
      return null;
    }
    return client.rerun(
        onClient,
        expected.mapIds(game, newId),
        judged,
        (one, other) ->
            Objects.deepEquals(one, other)
                || (one instanceof EntityId first
                    && other instanceof EntityId second
                    && newId.applyAsLong(first.value()) == newId.applyAsLong(second.value())));
  }
}
