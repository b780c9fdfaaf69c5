package dev.netcode.replication;

import dev.netcode.catalog.WireLayout;
import dev.netcode.compression.Codebook;
import dev.netcode.compression.TrajectoryCoder;
import dev.netcode.compression.TrajectoryFormat;

/**
 * The row coder and the initial codebook of one wire layout. It is made when the layout is first
 * used.
 */
final class LayoutCoder {
  final WireLayout<?> wireLayout;
  final TrajectoryCoder rows;
  final Codebook initial;

  LayoutCoder(WireLayout<?> wireLayout) {
    this.wireLayout = wireLayout;
    rows = new TrajectoryCoder(formatOf(wireLayout));
    initial = Codebook.initial(wireLayout.lanes());
  }

  static TrajectoryFormat formatOf(WireLayout<?> wireLayout) {
    return TrajectoryFormat.of(
        wireLayout.lanes(), wireLayout.layout().roundedFields(wireLayout.kind().schema().exact()));
  }
}
