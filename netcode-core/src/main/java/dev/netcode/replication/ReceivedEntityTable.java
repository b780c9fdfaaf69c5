package dev.netcode.replication;

import dev.netcode.bits.MalformedException;
import dev.netcode.bulk.BulkCosts;
import dev.netcode.bulk.BulkReceiver;
import dev.netcode.catalog.WireLayout;
import dev.netcode.history.IdTable;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A client's remote entities by handle. Each is kept until no datagram that the client would still
 * accept can refer to it.
 */
public final class ReceivedEntityTable {
  // The server's limit, and several times as many that have gone lately.
  private static final int MAX_ENTITIES = 8 * ReplicaTable.CAPACITY;

  // 128 MiB of rows. With a limit on entities alone, a server could fill the heap with wide ones.
  private static final long MAX_LANES = 1 << 24;

  final IdTable<ReceivedEntity<?>> byHandle = new IdTable<>();
  // Includes despawns that arrived before their entity.
  private final IdTable<Despawn> despawns = new IdTable<>();
  private final ArrayDeque<Despawn> expiring = new ArrayDeque<>();

  // A streamed change may come before its entity.
  private final IdTable<BulkReceiver> bulkByHandle = new IdTable<>();
  private final IdTable<ReceivedEntity<?>> unannouncedById = new IdTable<>();
  final BulkCosts bulkCosts = new BulkCosts();
  private final Listener listener;
  private long lanesHeld;

  public ReceivedEntityTable(Listener listener) {
    this.listener = listener;
  }

  /** Returns every entity that is kept, including those despawned lately, in order of handle. */
  public List<ReceivedEntity<?>> all() {
    return byHandle.list();
  }

  /** Stores a row of an entity that is in the table, or is about to be added. */
  void store(ReceivedEntity<?> remote, long snapshot, long[] row, boolean halted) {
    requireMemory();
    remote.samples().put(snapshot, row, 0, halted);
    lanesHeld += remote.samples().rows().length - remote.lanesCharged;
    remote.lanesCharged = remote.samples().rows().length;
  }

  void add(ReceivedEntity<?> remote) {
    requireRoom(byHandle.size());
    byHandle.put(remote.handle, remote);
    announceIfComplete(remote.handle);
    if (!remote.announced) {
      unannouncedById.put(remote.id(), remote);
    }
  }

  /** Says whether an entity has a row, and still waits for the first value of a bulk field. */
  public boolean awaitsBulk(long id) {
    return unannouncedById.get(id) != null;
  }

  /** Tells the listener of an entity, once it has a row and a value for each bulk field. */
  void announceIfComplete(long handle) {
    ReceivedEntity<?> remote = byHandle.get(handle);
    if (remote == null
        || remote.announced
        || (remote.bulk != null && !remote.bulk.history().isComplete())) {
      return;
    }
    remote.announced = true;
    unannouncedById.remove(remote.id(), remote);
    listener.began(remote);
    Despawn despawn = despawns.get(handle);
    if (despawn != null) {
      end(remote, despawn);
    }
  }

  BulkReceiver bulkOf(long handle, WireLayout<?> wireLayout) {
    BulkReceiver receiver = bulkByHandle.get(handle);
    if (receiver == null) {
      requireRoom(bulkByHandle.size());
      receiver = new BulkReceiver(wireLayout.layout(), lanes -> lanesHeld += lanes, bulkCosts);
      bulkByHandle.put(handle, receiver);
    } else if (!receiver.isFor(wireLayout.layout())) {
      throw new MalformedException("an entity has changed its kind");
    }
    return receiver;
  }

  /** Refuses to store more once the limit is passed. */
  void requireMemory() {
    if (lanesHeld >= MAX_LANES) {
      throw new MalformedException("the entities in view take too much memory");
    }
  }

  void despawn(long handle, long goneTick, boolean removed, long snapshot) {
    Despawn despawn = despawns.get(handle);
    if (despawn != null) {
      despawn.lastHeardAt = Math.max(despawn.lastHeardAt, snapshot);
      return;
    }
    requireRoom(despawns.size());
    despawn = new Despawn(handle, goneTick, removed, snapshot);
    despawns.put(handle, despawn);
    expiring.addLast(despawn);
    ReceivedEntity<?> remote = byHandle.get(handle);
    if (remote != null && remote.announced) {
      end(remote, despawn);
    }
  }

  /** Forgets the entities whose despawn was last received before a snapshot. */
  void forgetBefore(long snapshot) {
    while (!expiring.isEmpty() && expiring.peekFirst().queuedAt < snapshot) {
      Despawn despawn = expiring.removeFirst();
      if (despawn.lastHeardAt >= snapshot) {
        despawn.queuedAt = despawn.lastHeardAt;
        expiring.addLast(despawn);
        continue;
      }
      despawns.remove(despawn.handle, despawn);
      BulkReceiver bulk = bulkByHandle.get(despawn.handle);
      if (bulk != null) {
        bulkByHandle.remove(despawn.handle, bulk);
        bulk.discard();
      }
      @Nullable ReceivedEntity<?> remote = byHandle.get(despawn.handle);
      if (remote != null) {
        byHandle.remove(remote.handle, remote);
        unannouncedById.remove(remote.id(), remote);
        lanesHeld -= remote.lanesCharged;
      }
    }
  }

  private void end(ReceivedEntity<?> remote, Despawn despawn) {
    remote.goneTick = despawn.goneTick;
    remote.removed = despawn.removed;
    listener.ended(remote);
  }

  private static void requireRoom(int size) {
    if (size >= MAX_ENTITIES) {
      throw new MalformedException("too many entities");
    }
  }

  /** Hears of entities and despawns as they arrive, which is before they are drawn. */
  public interface Listener {
    void began(ReceivedEntity<?> remote);

    void ended(ReceivedEntity<?> remote);
  }

  private static final class Despawn {
    final long handle;
    final long goneTick;
    final boolean removed;
    long lastHeardAt;
    long queuedAt;

    Despawn(long handle, long goneTick, boolean removed, long snapshot) {
      this.handle = handle;
      this.goneTick = goneTick;
      this.removed = removed;
      lastHeardAt = snapshot;
      queuedAt = snapshot;
    }
  }
}
