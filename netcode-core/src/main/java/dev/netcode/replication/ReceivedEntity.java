package dev.netcode.replication;

import dev.netcode.bulk.BulkHistory;
import dev.netcode.bulk.BulkReceiver;
import dev.netcode.catalog.WireLayout;
import dev.netcode.history.SampleRing;
import dev.netcode.simulation.EntityIdentity;
import org.jspecify.annotations.Nullable;

/** What a client has received of one replica: its identity, its recent rows and its despawn. */
public final class ReceivedEntity<S> {
  final long handle;
  private final EntityIdentity identity;
  private final WireLayout<S> wireLayout;

  private final SampleRing samples;
  final @Nullable BulkReceiver bulk;

  boolean announced;
  private int unpackedRevision;
  long goneTick = Long.MAX_VALUE;
  boolean removed;
  int lanesCharged;
  private long unpackedSnapshot = -1;
  private @Nullable S unpacked;
  private @Nullable Object unpackedInput;

  ReceivedEntity(
      long handle, EntityIdentity identity, WireLayout<S> wireLayout, @Nullable BulkReceiver bulk) {
    this.bulk = bulk;
    this.handle = handle;
    this.identity = identity;
    this.wireLayout = wireLayout;

    samples = new SampleRing(wireLayout.width());
  }

  public long id() {
    return identity.id();
  }

  /** Returns its handle, which is higher each time that the entity comes into view. */
  public long handle() {
    return handle;
  }

  public WireLayout<S> wireLayout() {
    return wireLayout;
  }

  /** Returns its identity. For a delayed entity the server sends only the id. */
  public EntityIdentity identity() {
    return identity;
  }

  /** Returns its rows, of which there is always at least one. */
  public SampleRing samples() {
    return samples;
  }

  /** Says whether it can be used, which waits until each of its bulk fields has a value. */
  public boolean isAnnounced() {
    return announced;
  }

  /** Returns the versions of its bulk fields, or null if it has none. */
  public @Nullable BulkHistory bulk() {
    return bulk == null ? null : bulk.history();
  }

  /** Returns what reads its bulk fields, or null if it has none. */
  public @Nullable BulkReceiver bulkReceiver() {
    return bulk;
  }

  /** Returns the first tick at which it is gone, or the largest long. */
  public long goneTick() {
    return goneTick;
  }

  /** Says whether it is gone from the world, rather than only from this client's view. */
  public boolean wasRemoved() {
    return removed;
  }

  public long firstSnapshot() {
    return samples.snapshot(0);
  }

  public long newestSnapshot() {
    return samples.snapshot(samples.size() - 1);
  }

  public S newest() {
    return state(samples.size() - 1);
  }

  /** Returns the state of a sample. Asking again for the same one costs nothing. */
  public S state(int index) {
    int revision = bulk == null ? 0 : bulk.history().revision();
    if (unpacked == null
        || unpackedSnapshot != samples.snapshot(index)
        || unpackedRevision != revision) {
      Object[] values = wireLayout.kind().schema().newBulk();
      if (bulk != null) {
        bulk.history().read(samples.snapshot(index), values);
      }
      unpacked = wireLayout.layout().unpack(samples.rows(), samples.offset(index), values);
      unpackedRevision = revision;
      unpackedInput = wireLayout.input(samples.rows(), samples.offset(index));
      unpackedSnapshot = samples.snapshot(index);
    }
    return unpacked;
  }

  /** Returns the input that came with the state last asked for. */
  public @Nullable Object relayedInput() {
    return unpackedInput;
  }
}
