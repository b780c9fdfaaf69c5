package dev.netcode.bridge;

import dev.netcode.field.EntityId;
import dev.netcode.recording.WorldChange;
import dev.netcode.simulation.SpawnOrigin;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * An entity of a {@link TrialWorld} between two ticks.
 *
 * @param origin the id of its first ancestor that no motor spawned, which may be itself
 * @param seed the source of its random numbers
 * @param input what its motor is given
 * @param player the id of the player who controls it, or 0
 */
public record TrialEntity(
    long id,
    long origin,
    long birthTick,
    int seed,
    Object state,
    int teleports,
    Object input,
    long player) {

  public TrialEntity withState(Object newState) {
    return new TrialEntity(id, origin, birthTick, seed, newState, teleports, input, player);
  }

  public TrialEntity withInput(Object newInput) {
    return new TrialEntity(id, origin, birthTick, seed, state, teleports, newInput, player);
  }

  /** Returns it with every id mapped, including those inside its state and its input. */
  public TrialEntity mapIds(GameModel<?> game, LongUnaryOperator newId) {
    UnaryOperator<EntityId> mapping = old -> new EntityId(newId.applyAsLong(old.value()));
    return new TrialEntity(
        newId.applyAsLong(id),
        newId.applyAsLong(origin),
        birthTick,
        seed,
        game.kindOf(state).mapIds(state, mapping),
        teleports,
        game.input().mapIds(input, mapping),
        player);
  }

  static TrialEntity of(WorldChange.Spawned spawn, Object input) {
    SpawnOrigin from = spawn.spawnOrigin();
    return new TrialEntity(
        spawn.id(),
        from.origin(),
        from.birthTick(),
        from.seed(),
        spawn.state(),
        spawn.teleports(),
        input,
        0);
  }

  TrialEntity after(WorldChange.Moved move) {
    return new TrialEntity(
        id, origin, birthTick, seed, move.state(), move.teleports(), input, player);
  }

  TrialEntity withPlayer(long newPlayer) {
    return new TrialEntity(id, origin, birthTick, seed, state, teleports, input, newPlayer);
  }

  SpawnOrigin spawnOrigin() {
    return new SpawnOrigin(origin, birthTick, seed);
  }

  WorldChange.Spawned toSpawn() {
    return new WorldChange.Spawned(id, 0, spawnOrigin(), state, teleports);
  }
}
