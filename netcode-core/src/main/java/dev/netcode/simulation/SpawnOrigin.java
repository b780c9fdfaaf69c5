package dev.netcode.simulation;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;

/**
 * Where an entity came from, in terms that a client can work out before it learns the id.
 *
 * @param origin the id of its first ancestor that no motor spawned, which may be itself
 * @param birthTick the first tick at whose end it existed
 * @param seed the source of its random numbers
 */
public record SpawnOrigin(long origin, long birthTick, int seed) {
  /** Returns the origin of an entity that server code spawns. */
  public static SpawnOrigin root(long id, long tick, long matchSeed) {
    return new SpawnOrigin(id, tick, (int) StepRandom.mix(StepRandom.mix(matchSeed) + id));
  }

  /** Reads what {@link #write} wrote. */
  public static SpawnOrigin read(BitReader in, long id, long tick) {
    return new SpawnOrigin(
        id - in.readUnsigned(), tick - in.readUnsigned(), (int) in.read(Integer.SIZE));
  }

  public void write(BitWriter out, long id, long tick) {
    out.writeUnsigned(id - origin);
    out.writeUnsigned(tick - birthTick);
    out.write(seed, Integer.SIZE);
  }

  SpawnOrigin child(long tick, int ordinal) {
    return new SpawnOrigin(
        origin, tick, (int) StepRandom.mix(~StepRandom.seed(seed, tick) + ordinal));
  }
}
