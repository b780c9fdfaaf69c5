package dev.netcode.input;

import dev.netcode.field.EntityId;
import dev.netcode.schema.Schema;
import java.util.function.UnaryOperator;

/**
 * The settings and scratch rows that all the {@link InputReceiver receivers} of one server share,
 * so that they stay in the processor's cache. A scratch row means nothing between calls.
 */
public final class SharedInputState<I> {
  final int tickRate;
  final InputRows<I> rows;
  final InputFormat format;
  final UnaryOperator<I> neutral;
  final UnaryOperator<EntityId> resolveId;
  final Schema<I> schema;
  final I blank;
  final long[] newestRow;
  final long[] scratchRow;
  final long[] takenRow;

  /**
   * Makes the state for one game.
   *
   * @param neutral turns the last held input into the one to use while a client is silent
   * @param resolveId turns an id as a client knows it into the server's
   */
  public SharedInputState(
      Schema<I> schema, int tickRate, UnaryOperator<I> neutral, UnaryOperator<EntityId> resolveId) {
    this.schema = schema;
    this.resolveId = resolveId;
    this.tickRate = tickRate;
    this.neutral = neutral;
    rows = new InputRows<>(schema);
    format = new InputFormat(schema, tickRate);
    blank = schema.blank();
    newestRow = rows.newRow();
    scratchRow = rows.newRow();
    takenRow = rows.newRow();
  }

  /** Returns the function that zeroes all of an input but its aim. It is thread-safe. */
  public static <I> UnaryOperator<I> defaultNeutral(Schema<I> schema) {
    InputRows<I> rows = new InputRows<>(schema);
    return input -> {
      long[] held = rows.newRow();
      long[] neutral = rows.newRow();
      rows.pack(input, held);
      rows.copyAim(held, neutral);
      return rows.unpack(neutral);
    };
  }
}
