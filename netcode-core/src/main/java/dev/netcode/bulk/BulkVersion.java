package dev.netcode.bulk;

import dev.netcode.bits.BitWriter;
import dev.netcode.schema.BulkCodec;
import dev.netcode.schema.BulkValue;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The value that a bulk field took in one snapshot. */
final class BulkVersion {
  final long snapshot;

  /** On the server, how many versions came before it. */
  final long serial;

  final BulkValue value;

  // By the snapshot of their base, or -1, so that clients with the same base share the work.
  private @Nullable Map<Long, BitWriter> changes;

  BulkVersion(long snapshot, long serial, BulkValue value) {
    this.snapshot = snapshot;
    this.serial = serial;
    this.value = value;
  }

  /** Returns the bits of the change to this version from an earlier one, or from nothing. */
  BitWriter changeFrom(@Nullable BulkVersion base, BulkCodec codec) {
    changes = changes == null ? new HashMap<>() : changes;
    return changes.computeIfAbsent(
        base == null ? -1 : base.snapshot,
        unused -> {
          BitWriter change = new BitWriter();
          codec.writeChange(base == null ? codec.empty() : base.value, value, change);
          return change;
        });
  }
}
