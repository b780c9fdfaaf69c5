package dev.netcode.simulation;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;

/**
 * All that a client needs to know of who an entity is in order to predict it.
 *
 * @param spawnKey the name that both ends give it before it has an id; see {@link SpawnKeys}
 */
public record Identity(long id, Lineage lineage, int spawnKey) {
  /** Returns the identity of an entity that no motor spawned. */
  public static Identity ofRoot(long id, Lineage lineage) {
    return new Identity(id, lineage, SpawnKeys.ofRoot(id));
  }

  /** Reads what {@link #write} wrote. */
  public static Identity read(BitReader in, long id, long tick) {
    Lineage lineage = Lineage.read(in, id, tick);
    return lineage.origin() == id
        ? ofRoot(id, lineage)
        : new Identity(id, lineage, (int) in.read(Integer.SIZE));
  }

  /** Says whether a motor spawned it. */
  public boolean isSpawn() {
    return lineage.origin() != id;
  }

  /** Writes all but the id. */
  public void write(BitWriter out, long tick) {
    lineage.write(out, id, tick);
    if (isSpawn()) {
      out.write(spawnKey, Integer.SIZE);
    }
  }
}
