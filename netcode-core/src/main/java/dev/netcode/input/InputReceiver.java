package dev.netcode.input;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import java.util.Arrays;

/**
 * The server's end for one client: exactly one input a tick, whatever the client sends. Where an
 * input is missing, held values repeat for 250 ms and then turn neutral. A press happens at most
 * once, in order, and still happens if it arrives up to 250 ms late. Not thread-safe.
 */
public final class InputReceiver<I> {
  private static final double MAX_PRESS_DELAY_SECONDS = 0.3;

  private final SharedInputState<I> rules;
  private final InputBuffer inbox;
  private final InputRecordCache<I> taken;
  private final long[] heldRow;
  private final InputAcknowledgement feedback;
  private long repeats;
  private long lateReportEndTick = Long.MIN_VALUE;
  private long lateReportedTick = Long.MIN_VALUE;
  private boolean onTime;
  private final ViewClaim picture = new ViewClaim();
  private I resolved;
  private long press;
  private long intendedTick;
  private long lastPressTick = Long.MIN_VALUE;
  private int pressesInARow;
  private long lastMissedTick = Long.MIN_VALUE;
  private long presentInputs;
  private long missedInputs;
  private double lastWaitTicks;
  private double totalWaitTicks;
  private long lateInputs;
  private long droppedInputs;

  public InputReceiver(SharedInputState<I> rules) {
    this.rules = rules;
    inbox = new InputBuffer(rules);
    taken = new InputRecordCache<>(rules.rows, rules.blank);
    heldRow = rules.rows.newRow();
    feedback = new InputAcknowledgement(rules.tickRate);
    repeats = rules.wire.latePressTicks;
    resolved = rules.blank;
  }

  /**
   * Reads all that {@link InputSender#write} wrote.
   *
   * @param arrivalTick the server's clock when the packet arrived
   * @throws MalformedException if no sender writes such bytes
   */
  public void read(BitReader in, double arrivalTick, long lastSimulatedTick) {
    if (inbox.read(in, arrivalTick, lastSimulatedTick, feedback)) {
      hold(inbox.newestRow());
    }
  }

  /** Returns the input to simulate. Call it once for each tick, in order. */
  public I take(long tick) {
    boolean present = inbox.holds(tick);
    if (present) {
      hold(inbox.row(tick));
    }
    count(tick, present);
    press = 0;
    intendedTick = tick;
    InputRows<I> rows = rules.rows;
    long[] takenRow = rules.takenRow;
    try {
      if (!present && repeats++ == rules.wire.latePressTicks) {
        rows.pack(rules.neutral.apply(taken.get()), heldRow);
        rows.clearPresses(heldRow);
      }
      InputRows.copy(heldRow, takenRow);
      boolean latePress = addDuePress(tick, takenRow);
      onTime = present && !latePress && Arrays.equals(takenRow, inbox.row(tick));
      rows.readPicture(takenRow, tick, picture);
      resolved = rules.schema.mapIds(taken.update(takenRow), rules.resolveId);
    } catch (MalformedException refused) {
      // The record's constructor refused the client's values.
      droppedInputs++;
      onTime = false;
      rows.pack(rules.blank, heldRow);
      resolved = taken.update(rows.newRow());
    }
    return resolved;
  }

  /** Returns the input last taken. */
  public I taken() {
    return resolved;
  }

  /** Returns the serial of the press in the input last taken, or 0. */
  public long press() {
    return press;
  }

  /** Returns the tick that the input last taken was made for. That of a late press is earlier. */
  public long intendedTick() {
    return intendedTick;
  }

  /**
   * Returns the earliest tick whose input can have left the client after the picture of the input
   * last taken. That is its own tick, unless it is a press that waited behind those of earlier
   * ticks.
   */
  public long pictureBeforeTick() {
    return press == 0 ? intendedTick : intendedTick - pressesInARow;
  }

  /** Returns the newest tick that an input has come for. */
  public long newestTick() {
    return inbox.newestTick();
  }

  /** Returns whether the last {@link #take} gave exactly the client's input for its tick. */
  public boolean wasOnTime() {
    return onTime;
  }

  /**
   * Returns what the player claims to have seen for the input just taken. Its moments keep pace
   * with the ticks while input is missing.
   */
  public ViewClaim picture() {
    return picture;
  }

  /** Writes a few bytes, and at most 40, about the time since the last call. */
  public void writeFeedback(BitWriter out, long snapshotTick) {
    // It goes for a second after each change, and then once a second in case all those were lost.
    feedback.hasLateInputs =
        lateInputs > 0
            && (snapshotTick <= lateReportEndTick
                || snapshotTick >= lateReportedTick + rules.tickRate);
    lateReportedTick = feedback.hasLateInputs ? snapshotTick : lateReportedTick;
    feedback.lateInputs = lateInputs;
    // A press can be late only if its own input was missing, or if it waits behind one that was.
    // Before the first input has come, every input is missing.
    feedback.hasSettledPress =
        rules.rows.hasPressLanes()
            && (!inbox.expects(snapshotTick)
                || lastMissedTick >= snapshotTick - rules.wire.latePressTicks - 1
                || (inbox.presses.size() > 0 && inbox.presses.tick(0) <= snapshotTick));
    feedback.settledPress = inbox.settledPress();
    feedback.write(out, snapshotTick);
    feedback.clear();
  }

  /** Returns how many ticks found their input waiting. */
  public long presentInputs() {
    return presentInputs;
  }

  /** Returns how long those inputs have waited in all. */
  public double totalWaitTicks() {
    return totalWaitTicks;
  }

  /** Returns how long the last of them waited. */
  public double lastWaitTicks() {
    return lastWaitTicks;
  }

  /** Returns how many ticks have gone without their input, since the first that had one. */
  public long missedInputs() {
    return missedInputs;
  }

  /** Returns how many ticks have gone without their input, since the client's first. */
  public long lateInputs() {
    return lateInputs;
  }

  /** Returns how many far-off or superseded packets, stale presses and bad inputs were dropped. */
  public long droppedInputs() {
    return droppedInputs + inbox.dropped();
  }

  private void count(long tick, boolean present) {
    if (present) {
      presentInputs++;
      lastWaitTicks = tick - inbox.arrivalTick(tick);
      totalWaitTicks += lastWaitTicks;
    } else if (inbox.expects(tick)) {
      lateInputs++;
      lastMissedTick = tick;
      missedInputs += presentInputs > 0 ? 1 : 0;
      lateReportEndTick = tick + rules.tickRate;
    }
  }

  private void hold(long[] row) {
    InputRows.copy(row, heldRow);
    rules.rows.clearPresses(heldRow);
    repeats = 0;
  }

  /** Adds the oldest press that is due, if any, and returns whether it is late. */
  private boolean addDuePress(long tick, long[] takenRow) {
    PressQueue presses = inbox.presses;
    // A late press may also have to wait for those before it, but no longer than its client
    // waits for what it foresaw of it. Otherwise that client would play the press's events twice.
    double maxPressDelayTicks =
        Math.max(
            rules.wire.latePressTicks + 1, Math.ceil(MAX_PRESS_DELAY_SECONDS * rules.tickRate));
    while (presses.size() > 0 && tick - presses.tick(0) > maxPressDelayTicks) {
      presses.removeFirst();
      droppedInputs++;
    }
    if (presses.size() == 0 || presses.tick(0) > tick) {
      return false;
    }
    long delayTicks = tick - presses.tick(0);
    press = presses.serial(0);
    intendedTick = presses.tick(0);
    pressesInARow =
        intendedTick == lastPressTick + 1
            ? Math.min(pressesInARow + 1, InputSender.MAX_WAITING_PRESSES)
            : 0;
    lastPressTick = intendedTick;
    rules.rows.addPresses(presses.row(0), takenRow);
    rules.rows.moveBy(takenRow, delayTicks);
    presses.removeFirst();
    return delayTicks > 0;
  }
}
