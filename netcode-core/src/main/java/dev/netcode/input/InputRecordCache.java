package dev.netcode.input;

/** Turns rows into records, and makes a new one only when a lane has changed. */
final class InputRecordCache<I> {
  private final InputRows<I> rows;
  private final long[] row;
  private I input;

  InputRecordCache(InputRows<I> rows, I blank) {
    this.rows = rows;
    row = rows.newRow();
    input = blank;
  }

  I get() {
    return input;
  }

  I update(long[] newRow) {
    if (!rows.isSameInput(row, newRow)) {
      input = rows.unpack(newRow);
      InputRows.copy(newRow, row);
    }
    return input;
  }
}
