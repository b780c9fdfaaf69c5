package dev.netcode.compression;

import java.util.Arrays;

/** Shares the length of a row just decoded among its lanes, in proportion to what each said. */
final class LaneBitCosts {
  private final RowForecast row;
  private final DeltaDistribution cells = new DeltaDistribution();
  private final double[] estimates;

  LaneBitCosts(RowForecast row) {
    this.row = row;
    estimates = new double[row.lanes.length];
  }

  /** Adds the shares. A row that did not use the models is shared by the lanes' widths. */
  void add(int bits, boolean modelled, double[] bitsByLane) {
    if (modelled) {
      estimate();
    } else {
      for (LaneForecast lane : row.lanes) {
        estimates[lane.index] = lane.bits;
      }
    }
    double total = 0;
    for (double estimate : estimates) {
      total += estimate;
    }
    for (int lane = 0; lane < estimates.length; lane++) {
      bitsByLane[lane] += bits * estimates[lane] / total;
    }
  }

  private void estimate() {
    Arrays.fill(estimates, 0);
    int surprise = 0;
    for (int rank = 0; rank < row.activeCount; rank++) {
      LaneForecast lane = row.active(rank);
      estimates[lane.index] =
          cells.laneBits(lane, row.repeatAt(rank - 1), row.repeatsAround(rank), surprise);
      if (lane.hasCell()) {
        surprise = cells.surpriseAfter(surprise, cells.cellOf(cells.offsetOf(lane)));
      }
    }
    for (int rank = 0; rank < row.wokenCount; rank++) {
      LaneForecast lane = row.woken(rank);
      estimates[lane.index] = Literals.indexBits(estimates.length) + Literals.bits(lane) + 1;
    }
  }
}
