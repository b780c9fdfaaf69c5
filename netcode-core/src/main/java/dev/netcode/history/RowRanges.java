package dev.netcode.history;

/** Stands in for the ranged {@code Arrays.equals}, which Android API 26 lacks. */
public final class RowRanges {
  private RowRanges() {}

  /** Says whether a row's first {@code count} values are those of {@code rows} at an offset. */
  public static boolean startsAs(long[] row, long[] rows, int offset, int count) {
    for (int lane = 0; lane < count; lane++) {
      if (row[lane] != rows[offset + lane]) {
        return false;
      }
    }
    return true;
  }
}
