package dev.netcode.testkit.report;

/** What is sampled in each frame, and how two samples become one. The page uses these names. */
enum Column {
  SECONDS(Merge.AT_PEAK),
  CORRECTION(Merge.AT_PEAK),
  PREDICTED_X(Merge.AT_PEAK),
  PREDICTED_Y(Merge.AT_PEAK),
  PREDICTED_Z(Merge.AT_PEAK),
  AUTHORITATIVE_X(Merge.AT_PEAK),
  AUTHORITATIVE_Y(Merge.AT_PEAK),
  AUTHORITATIVE_Z(Merge.AT_PEAK),
  DRAWN_X(Merge.AT_PEAK),
  DRAWN_Y(Merge.AT_PEAK),
  DRAWN_Z(Merge.AT_PEAK),
  ROUND_TRIP_MILLIS(Merge.HIGHEST),
  SNAPSHOT_AGE_TICKS(Merge.HIGHEST),
  LOSS_DOWN_PERCENT(Merge.HIGHEST),
  LOSS_UP_PERCENT(Merge.HIGHEST),
  LEAD_MILLIS(Merge.HIGHEST),
  LOWEST_LEAD_MILLIS(Merge.LOWEST),
  MARGIN_MILLIS(Merge.HIGHEST),
  REPLAYED_TICKS(Merge.HIGHEST),
  LATE_INPUTS(Merge.SUM),
  RESETS(Merge.SUM);

  final Merge merge;

  Column(Merge merge) {
    this.merge = merge;
  }

  @SuppressWarnings("EnumOrdinal") // Only an index into a row in memory.
  int index() {
    return ordinal();
  }

  enum Merge {
    /** From the frame with the larger correction, so that a row's positions belong together. */
    AT_PEAK,
    HIGHEST,
    LOWEST,
    SUM;

    /** NaN stands for no value, and gives way to any other. */
    double apply(double earlier, double later, boolean laterIsPeak) {
      return switch (this) {
        case AT_PEAK -> laterIsPeak ? later : earlier;
        case HIGHEST -> later > earlier || Double.isNaN(earlier) ? later : earlier;
        case LOWEST -> later < earlier || Double.isNaN(earlier) ? later : earlier;
        case SUM -> earlier + later;
      };
    }
  }
}
