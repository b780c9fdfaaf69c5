package dev.netcode.simulation;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;

/**
 * What a client must know about an entity, besides its state, in order to predict it.
 *
 * @param spawnKey the name that both ends give it before it has an id; see {@link SpawnKeys}
 */
public record EntityIdentity(long id, SpawnOrigin spawnOrigin, int spawnKey) {
  /** Returns the identity of an entity that no motor spawned. */
  public static EntityIdentity ofRoot(long id, SpawnOrigin spawnOrigin) {
    return new EntityIdentity(id, spawnOrigin, SpawnKeys.ofRoot(id));
  }

  /** Reads what {@link #write} wrote. */
  public static EntityIdentity read(BitReader in, long id, long tick) {
    SpawnOrigin spawnOrigin = SpawnOrigin.read(in, id, tick);
    return spawnOrigin.origin() == id
        ? ofRoot(id, spawnOrigin)
        : new EntityIdentity(id, spawnOrigin, (int) in.read(Integer.SIZE));
  }

  /** Says whether a motor spawned it. */
  public boolean isSpawn() {
    return spawnOrigin.origin() != id;
  }

  /** Writes all but the id. */
  public void write(BitWriter out, long tick) {
    spawnOrigin.write(out, id, tick);
    if (isSpawn()) {
      out.write(spawnKey, Integer.SIZE);
    }
  }
}
