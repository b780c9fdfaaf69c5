package dev.netcode.replication;

import dev.netcode.catalog.WireLayout;
import dev.netcode.compression.Codebook;
import dev.netcode.compression.RowCoder;

/** What an endpoint needs to code one form. It is made when that form is first used. */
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
