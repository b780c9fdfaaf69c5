package dev.netcode.replication;

import dev.netcode.catalog.WireLayout;
import dev.netcode.compression.Codebook;
import dev.netcode.compression.RowCoder;

/**
 * The row coder and the initial codebook of one wire layout. It is made when the layout is first
 * used.
 */
final class LayoutCoder {
  final WireLayout<?> wireLayout;
  final RowCoder rows;
  final Codebook initial;

  LayoutCoder(WireLayout<?> wireLayout) {
    this.wireLayout = wireLayout;
    rows = new RowCoder(wireLayout.lanes());
    initial = Codebook.initial(wireLayout.lanes());
  }
}
