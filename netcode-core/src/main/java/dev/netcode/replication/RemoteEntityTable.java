package dev.netcode.replication;

import dev.netcode.bits.MalformedException;
import dev.netcode.history.IdTable;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A client's tracks by handle, kept until no datagram that it would accept can refer to them. */
public final class RemoteEntityTable {
  // The server's limit, and several times as many that have gone lately.
  private static final int MAX_TRACKS = 8 * ReplicaTable.CAPACITY;

  // 128 MiB of rows. A count of tracks alone would let a server fill the heap with wide ones.
  private static final long MAX_LANES = 1 << 24;

  final IdTable<RemoteEntity<?>> byHandle = new IdTable<>();
  // Includes handles whose farewell overtook their introduction.
  private final IdTable<Farewell> farewells = new IdTable<>();
  private final ArrayDeque<Farewell> expiring = new ArrayDeque<>();
  private final Listener listener;
  private long lanesHeld;

  public RemoteEntityTable(Listener listener) {
    this.listener = listener;
  }

  /** Stores a row of a track that is in the table, or is about to be added. */
  void store(RemoteEntity<?> remote, long snapshot, long[] row, boolean halted) {
    if (lanesHeld >= MAX_LANES) {
      throw new MalformedException("the entities in view take too much memory");
    }
    remote.samples().put(snapshot, row, 0, halted);
    lanesHeld += remote.samples().rows().length - remote.lanesCharged;
    remote.lanesCharged = remote.samples().rows().length;
  }

  void add(RemoteEntity<?> remote) {
    requireRoom(byHandle.size());
    byHandle.put(remote.handle, remote);
    listener.began(remote);
    Farewell farewell = farewells.get(remote.handle);
    if (farewell != null) {
      end(remote, farewell);
    }
  }

  void farewell(long handle, long goneTick, boolean removed, long snapshot) {
    Farewell farewell = farewells.get(handle);
    if (farewell != null) {
      farewell.lastHeardAt = Math.max(farewell.lastHeardAt, snapshot);
      return;
    }
    requireRoom(farewells.size());
    farewell = new Farewell(handle, goneTick, removed, snapshot);
    farewells.put(handle, farewell);
    expiring.addLast(farewell);
    RemoteEntity<?> remote = byHandle.get(handle);
    if (remote != null) {
      end(remote, farewell);
    }
  }

  /** Forgets the tracks whose farewell was last heard before a snapshot. */
  void forgetBefore(long snapshot) {
    while (!expiring.isEmpty() && expiring.peekFirst().queuedAt < snapshot) {
      Farewell farewell = expiring.removeFirst();
      if (farewell.lastHeardAt >= snapshot) {
        farewell.queuedAt = farewell.lastHeardAt;
        expiring.addLast(farewell);
        continue;
      }
      farewells.remove(farewell.handle, farewell);
      @Nullable RemoteEntity<?> remote = byHandle.get(farewell.handle);
      if (remote != null) {
        byHandle.remove(remote.handle, remote);
        lanesHeld -= remote.lanesCharged;
      }
    }
  }

  private void end(RemoteEntity<?> remote, Farewell farewell) {
    remote.goneTick = farewell.goneTick;
    remote.removed = farewell.removed;
    listener.ended(remote);
  }

  private static void requireRoom(int size) {
    if (size >= MAX_TRACKS) {
      throw new MalformedException("too many entities");
    }
  }

  /** Learns of tracks as the datagrams come, which is ahead of when they are drawn. */
  public interface Listener {
    void began(RemoteEntity<?> remote);

    void ended(RemoteEntity<?> remote);
  }

  private static final class Farewell {
    final long handle;
    final long goneTick;
    final boolean removed;
    long lastHeardAt;
    long queuedAt;

    Farewell(long handle, long goneTick, boolean removed, long snapshot) {
      this.handle = handle;
      this.goneTick = goneTick;
      this.removed = removed;
      lastHeardAt = snapshot;
      queuedAt = snapshot;
    }
  }
}
