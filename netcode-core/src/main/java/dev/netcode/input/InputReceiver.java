package dev.netcode.input;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.schema.Schema;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * The server's end for one client: exactly one input a tick, whatever the client sends. Where an
 * input is missing, held values repeat for 250 ms and then turn neutral. A press happens at most
 * once, in order, and still happens if it arrives up to 250 ms late. Not thread-safe.
 */
public final class InputReceiver<I> {
  private final InputRows<I> rows;
  private final InputInbox inbox;
  private final UnaryOperator<I> neutral;
  private final I blank;
  private final int repeatTicks;
  private final int maxPressDelayTicks;
  private final int lateReportTicks;
  private final long[] heldRow;
  private final long[] takenRow;
  private Feedback gathering;
  private Feedback written;
  private long writtenTick = Long.MIN_VALUE;
  private boolean tookBlank = true;
  private long repeats;
  private long lateReportEndTick = Long.MIN_VALUE;
  private long lateReportedTick = Long.MIN_VALUE;
  private boolean onTime;
  private double viewTick = Double.NaN;
  private double waitTicks = Double.NaN;
  private long lateInputs;
  private long droppedInputs;

  /** {@code neutral} turns the last held input into the one to use while the client is silent. */
  public InputReceiver(Schema<I> schema, int tickRate, UnaryOperator<I> neutral) {
    InputWire wire = new InputWire(schema, tickRate);
    rows = new InputRows<>(schema);
    inbox = new InputInbox(rows, wire);
    this.neutral = neutral;
    repeatTicks = wire.latePressTicks;
    // A late press may also have to wait for those before it.
    maxPressDelayTicks = 2 * wire.latePressTicks + 1;
    lateReportTicks = tickRate;
    heldRow = rows.newRow();
    takenRow = rows.newRow();
    gathering = new Feedback(tickRate);
    written = new Feedback(tickRate);
    blank = schema.blank();
    repeats = repeatTicks;
  }

  /** Returns the function that zeroes all of an input but its aim. It is thread-safe. */
  public static <I> UnaryOperator<I> defaultNeutral(Schema<I> schema) {
    return input -> {
      InputRows<I> rows = new InputRows<>(schema);
      long[] held = rows.newRow();
      long[] neutral = rows.newRow();
      rows.pack(input, held);
      rows.copyAim(held, neutral);
      return rows.unpack(neutral);
    };
  }

  /**
   * Reads all that {@link InputSender#write} wrote.
   *
   * @param arrivalTick the server's clock when the packet arrived
   * @throws MalformedException if no sender writes such bytes
   */
  public void read(BitReader in, double arrivalTick, long lastSimulatedTick) {
    if (inbox.read(in, arrivalTick, lastSimulatedTick, gathering)) {
      hold(inbox.newestRow());
    }
  }

  /** Returns the input to simulate. Call it once for each tick, in order. */
  public I take(long tick) {
    boolean present = inbox.holds(tick);
    if (present) {
      hold(inbox.row(tick));
    } else if (inbox.expects(tick)) {
      lateInputs++;
      lateReportEndTick = tick + lateReportTicks;
    }
    waitTicks = present ? tick - inbox.arrivalTick(tick) : Double.NaN;
    try {
      if (!present && repeats++ == repeatTicks) {
        rows.pack(neutral.apply(taken()), heldRow);
        rows.clearPresses(heldRow);
      }
      InputRows.copy(heldRow, takenRow);
      boolean latePress = addDuePress(tick);
      onTime = present && !latePress && Arrays.equals(takenRow, inbox.row(tick));
      viewTick = rows.viewTick(takenRow, tick);
      tookBlank = false;
      return taken();
    } catch (MalformedException refused) {
      // The record's constructor refused the client's values.
      droppedInputs++;
      onTime = false;
      tookBlank = true;
      rows.pack(blank, heldRow);
      return blank;
    }
  }

  /**
   * Returns the input last taken. Only the rows keep it, as each new reference costs the collector.
   */
  public I taken() {
    return tookBlank ? blank : rows.unpack(takenRow);
  }

  /** Returns whether the last {@link #take} gave exactly the client's input for its tick. */
  public boolean wasOnTime() {
    return onTime;
  }

  /**
   * Returns the moment that the player claims to have seen for the input just taken, or NaN if
   * there is none yet. It keeps pace with the ticks while input is missing.
   */
  public double viewTick() {
    return viewTick;
  }

  /**
   * Returns how long the input just taken waited since it first arrived, or NaN if it is missing.
   */
  public double waitTicks() {
    return waitTicks;
  }

  /** Writes a few bytes, and at most 40. Every datagram of one snapshot gets the same ones. */
  public void writeFeedback(BitWriter out, long snapshotTick) {
    if (snapshotTick != writtenTick) {
      Feedback spent = written;
      written = gathering;
      gathering = spent;
      gathering.clear();
      writtenTick = snapshotTick;
      // It goes for a second after each change, and then once a second in case all those were lost.
      written.hasLateInputs =
          lateInputs > 0
              && (snapshotTick <= lateReportEndTick
                  || snapshotTick >= lateReportedTick + lateReportTicks);
      lateReportedTick = written.hasLateInputs ? snapshotTick : lateReportedTick;
      written.lateInputs = lateInputs;
    }
    written.write(out, snapshotTick);
  }

  /** Returns how many ticks have gone without their input, since the client's first. */
  public long lateInputs() {
    return lateInputs;
  }

  /** Returns how many far-off or superseded packets, stale presses and bad inputs were dropped. */
  public long droppedInputs() {
    return droppedInputs + inbox.dropped();
  }

  private void hold(long[] row) {
    InputRows.copy(row, heldRow);
    rows.clearPresses(heldRow);
    repeats = 0;
  }

  /** Adds the oldest press that is due, if any, and returns whether it is late. */
  private boolean addDuePress(long tick) {
    PressQueue presses = inbox.presses;
    while (presses.size() > 0 && tick - presses.tick(0) > maxPressDelayTicks) {
      presses.removeFirst();
      droppedInputs++;
    }
    if (presses.size() == 0 || presses.tick(0) > tick) {
      return false;
    }
    long delayTicks = tick - presses.tick(0);
    rows.addPresses(presses.row(0), takenRow);
    rows.moveBy(takenRow, delayTicks);
    presses.removeFirst();
    return delayTicks > 0;
  }
}
