package dev.netcode.input;

import dev.netcode.schema.Schema;

/**
 * Clears the presses of an input, so that it can be repeated for several ticks. Not thread-safe.
 */
public final class HeldInput<I> {
  private final InputRows<I> rows;
  private final long[] row;

  public HeldInput(Schema<I> schema) {
    rows = new InputRows<>(schema);
    row = rows.newRow();
  }

  /** Returns the input rounded as a client would send it. */
  public I rounded(I input) {
    rows.pack(input, row);
    return rows.unpack(row);
  }

  /** Returns the input with its presses released: the same instance if it has none. */
  public I withoutPresses(I input) {
    rows.pack(input, row);
    if (!rows.hasPress(row)) {
      return input;
    }
    rows.clearPresses(row);
    return rows.unpack(row);
  }
}
