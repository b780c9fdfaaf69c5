package dev.netcode.bulk;

import dev.netcode.bits.Bits;
import dev.netcode.schema.BulkValue;
import dev.netcode.schema.Layout;
import org.jspecify.annotations.Nullable;

/** Hashes the bulk fields of one state after another. A field that has not changed is not read. */
public final class BulkDigest {
  private @Nullable Layout<?> lastLayout;
  private BulkValue[] values = new BulkValue[0];

  /** Mixes a state's bulk fields into a hash. */
  public long stir(long hash, Layout<?> layout, Object state) {
    if (layout != lastLayout) {
      lastLayout = layout;
      values = layout.bulk().stream().map(codec -> codec.empty()).toArray(BulkValue[]::new);
    }
    long mixed = hash;
    for (int field = 0; field < values.length; field++) {
      values[field] = layout.bulk().get(field).capture(state, values[field]);
      mixed = Bits.stir(mixed, values[field].digest());
    }
    return mixed;
  }
}
