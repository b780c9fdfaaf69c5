package dev.netcode.input;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bits.MalformedException;
import java.util.Arrays;

/**
 * The server's end of one client's inputs. It reads the client's packets, yields exactly one input
 * a tick whatever they hold, and acknowledges them. Where an input is missing, the last one repeats
 * without its presses for 250 ms, and then turns neutral. A press happens at most once, in order,
 * and still happens if it arrives up to 250 ms late. Not thread-safe.
 */
public final class InputReceiver<I> {
  private static final long NONE = Long.MIN_VALUE;
  private static final double MAX_PRESS_DELAY_SECONDS = 0.3;
  private static final long MAX_ARRIVAL_STEPS = Integer.MAX_VALUE;

  private final SharedInputState<I> shared;
  private final InputFormat format;
  private final InputBuffer buffer;
  private final PressQueue presses;
  private final InputRecordCache<I> records;

  // What has been received.
  private long epoch;
  private long epochHeardTick;
  private long firstTick = Long.MAX_VALUE;
  private long newestTick = NONE;
  // Every tick up to this one is either buffered or already simulated.
  private long completeTick = NONE;
  private long newestPress;

  // The input that repeats while the client's is missing, and how often it has.
  private final long[] heldRow;
  private long repeats;

  // The input last taken.
  private final ViewClaim viewClaim = new ViewClaim();
  private I taken;
  private boolean onTime;
  private long press;
  private long intendedTick;
  private long lastPressTick = NONE;
  private int pressesInARow;

  // What the next acknowledgement is to say.
  private boolean reportsArrival;
  private long arrivalEpoch;
  private long arrivalInputTick;
  private double arrivalEarlyTicks;
  private boolean reportsPress;
  private long lastMissedTick = NONE;
  private long lateReportedTick = NONE;

  private long presentInputs;
  private long missedInputs;
  private long lateInputs;
  private long droppedInputs;
  private double lastWaitTicks;
  private double totalWaitTicks;

  public InputReceiver(SharedInputState<I> shared) {
    this.shared = shared;
    format = shared.format;
    buffer = new InputBuffer(shared.rows.width());
    presses = new PressQueue(shared.rows, format.windowTicks);
    records = new InputRecordCache<>(shared.rows, shared.blank);
    heldRow = shared.rows.newRow();
    repeats = format.latePressTicks;
    taken = shared.blank;
  }

  /**
   * Reads all that {@link InputSender#write} wrote.
   *
   * @param arrivalTick the server's clock when the packet arrived
   * @param lastTick the last tick that the server has simulated
   * @throws MalformedException if no sender writes such bytes
   */
  public void read(BitReader in, double arrivalTick, long lastTick) {
    if (!in.readFlag()) {
      return;
    }
    long itsEpoch = Bits.nearest(in.read(InputFormat.EPOCH_BITS), InputFormat.EPOCH_BITS, epoch);
    long tick = Bits.nearest(in.read(format.tickBits), format.tickBits, lastTick);
    Arrays.fill(shared.newestRow, 0);
    format.readRow(in, shared.newestRow);

    // An epoch that seems older means a delayed packet, unless the current epoch has gone silent:
    // its number may have wrapped during an outage.
    boolean stale =
        itsEpoch < epoch
            && newestTick != NONE
            && lastTick - epochHeardTick <= format.latePressTicks;
    if (stale || Math.abs(tick - lastTick) > format.windowTicks) {
      readPresses(in, tick, lastTick, false);
      in.skip(in.readUnsigned(InputFormat.MAX_SECTION_BITS));
      droppedInputs++;
      if (!stale) {
        // This report is how a client learns that its clock is far off.
        noteArrival(itsEpoch, tick, arrivalTick);
      }
      return;
    }
    if (itsEpoch != epoch) {
      epoch = itsEpoch;
      newestTick = NONE;
      completeTick = NONE;
      presses.moveBefore(tick);
      buffer.removeFrom(tick);
    }
    epochHeardTick = lastTick;
    readPresses(in, tick, lastTick, true);
    readRows(in, tick, arrivalTick, lastTick);
    if (tick > newestTick) {
      // Report the oldest new tick, even if the packet no longer has its row, so that the client's
      // clock allows for lost packets.
      noteArrival(epoch, newestTick == NONE ? tick : newestTick + 1, arrivalTick);
      newestTick = tick;
      firstTick = Math.min(firstTick, tick);
      if (tick <= lastTick) {
        // The input is too late for its tick, but it is the best guess for the next ones.
        hold(shared.newestRow);
      }
    }
  }

  private void readPresses(BitReader in, long tick, long lastTick, boolean keep) {
    int count = in.readUnsigned(InputFormat.MAX_PRESSES);
    if (count == 0) {
      return;
    }
    long serial =
        Bits.nearest(in.read(InputFormat.SERIAL_BITS), InputFormat.SERIAL_BITS, newestPress);
    long[] row = shared.scratchRow;
    InputRows.copy(shared.newestRow, row);
    for (int index = 0; index < count; index++, serial++) {
      long pressTick = tick - in.readUnsigned(InputFormat.MAX_PRESS_AGE_TICKS);
      format.readRow(in, row);
      if (keep && serial > newestPress) {
        newestPress = serial;
        if (lastTick - pressTick > format.latePressTicks || presses.isFull()) {
          droppedInputs++;
        } else {
          // After a jump back of the client's clock, an older press may be queued for a later tick.
          presses.moveBefore(pressTick + 1);
          presses.add(row, pressTick, serial);
        }
      }
    }
    reportsPress = true;
  }

  /** Buffers the newest row and the older ones, and skips those that are no longer needed. */
  private void readRows(BitReader in, long newest, double arrivalTick, long lastTick) {
    int olderBits = in.readUnsigned(InputFormat.MAX_SECTION_BITS);
    int bitsAfter = in.remainingBits() - olderBits;
    buffer.ensureCapacity(newest - lastTick);
    completeTick = Math.max(completeTick, lastTick);
    long[] row = shared.scratchRow;
    if (newest > completeTick) {
      InputRows.copy(shared.newestRow, row);
      buffer.store(row, newest, epoch, arrivalTick);
    }
    for (long tick = newest - 1; tick > completeTick && in.remainingBits() > bitsAfter; tick--) {
      format.readRow(in, row);
      buffer.store(row, tick, epoch, arrivalTick);
    }
    if (in.remainingBits() < bitsAfter) {
      throw new MalformedException("inputs run past their stated length");
    }
    in.skip(in.remainingBits() - bitsAfter);
    while (buffer.holds(completeTick + 1, epoch)) {
      completeTick++;
    }
  }

  /** Keeps the least early arrival of the latest epoch, for the next acknowledgement. */
  private void noteArrival(long itsEpoch, long tick, double arrivalTick) {
    double earlyTicks = tick - arrivalTick;
    if (!reportsArrival || itsEpoch != arrivalEpoch || earlyTicks < arrivalEarlyTicks) {
      reportsArrival = true;
      arrivalEpoch = itsEpoch;
      arrivalInputTick = tick;
      arrivalEarlyTicks = earlyTicks;
    }
  }

  /** Returns the input to simulate. Call it once for each tick, in order. */
  public I take(long tick) {
    boolean present = buffer.holds(tick);
    if (present) {
      hold(buffer.copyRow(tick, shared.scratchRow));
      presentInputs++;
      lastWaitTicks = tick - buffer.arrivalTick(tick);
      totalWaitTicks += lastWaitTicks;
    } else if (tick >= firstTick) {
      lateInputs++;
      lastMissedTick = tick;
      missedInputs += presentInputs > 0 ? 1 : 0;
    }
    press = 0;
    intendedTick = tick;
    InputRows<I> rows = shared.rows;
    long[] row = shared.takenRow;
    try {
      if (!present && repeats++ == format.latePressTicks) {
        rows.pack(shared.neutral.apply(records.get()), heldRow);
        rows.clearPresses(heldRow);
      }
      InputRows.copy(heldRow, row);
      addDuePress(tick, row);
      onTime =
          present
              && intendedTick == tick
              && Arrays.equals(row, buffer.copyRow(tick, shared.scratchRow));
      rows.readViewClaim(row, tick, viewClaim);
      taken = shared.schema.mapIds(records.update(row), shared.resolveId);
    } catch (MalformedException refused) {
      // The record's constructor refused the client's values.
      droppedInputs++;
      onTime = false;
      rows.pack(shared.blank, heldRow);
      taken = records.update(rows.newRow());
    }
    return taken;
  }

  private void hold(long[] row) {
    InputRows.copy(row, heldRow);
    shared.rows.clearPresses(heldRow);
    repeats = 0;
  }

  /** Adds to a row the oldest press that is due, if there is one. */
  private void addDuePress(long tick, long[] row) {
    // A late press may have to queue behind earlier ones. It is dropped once its client would have
    // given up the events that it predicted for it, or that client would play them twice.
    double maxDelayTicks =
        Math.max(format.latePressTicks + 1, Math.ceil(MAX_PRESS_DELAY_SECONDS * shared.tickRate));
    while (presses.size() > 0 && tick - presses.tick(0) > maxDelayTicks) {
      presses.removeFirst();
      droppedInputs++;
    }
    if (!hasDuePress(tick)) {
      return;
    }
    press = presses.serial(0);
    intendedTick = presses.tick(0);
    pressesInARow =
        intendedTick == lastPressTick + 1
            ? Math.min(pressesInARow + 1, InputSender.MAX_WAITING_PRESSES)
            : 0;
    lastPressTick = intendedTick;
    shared.rows.addPresses(presses.row(0), row);
    shared.rows.moveBy(row, tick - intendedTick);
    presses.removeFirst();
  }

  private boolean hasDuePress(long tick) {
    return presses.size() > 0 && presses.tick(0) <= tick;
  }

  /** Writes the {@linkplain InputFormat acknowledgement} for a snapshot: at most 40 bytes. */
  public void writeAcknowledgement(BitWriter out, long snapshotTick) {
    out.writeFlag(reportsArrival);
    if (reportsArrival) {
      out.write(arrivalEpoch, InputFormat.EPOCH_BITS);
      out.writeSigned(arrivalInputTick - snapshotTick);
      long steps = Math.round(arrivalEarlyTicks * format.arrivalStepsPerTick);
      out.writeSigned(Math.max(-MAX_ARRIVAL_STEPS, Math.min(steps, MAX_ARRIVAL_STEPS)));
    }
    InputFormat.writeSerial(out, reportsPress, newestPress);
    reportsArrival = false;
    reportsPress = false;

    // A press can be late only if its own input was missing, or if it waits behind one that was.
    // Before the first input has come, every input is missing.
    boolean pressMayBeLate =
        shared.rows.hasPressLanes()
            && (snapshotTick < firstTick
                || lastMissedTick >= snapshotTick - format.latePressTicks - 1
                || hasDuePress(snapshotTick));
    long settledPress = presses.size() == 0 ? newestPress : presses.serial(0) - 1;
    InputFormat.writeSerial(out, pressMayBeLate, settledPress);

    // The count is sent for a second after each change, and then once a second in case of loss.
    boolean reportsLateInputs =
        lateInputs > 0
            && (snapshotTick <= lastMissedTick + shared.tickRate
                || snapshotTick >= lateReportedTick + shared.tickRate);
    out.writeFlag(reportsLateInputs);
    if (reportsLateInputs) {
      out.writeUnsigned(lateInputs);
      lateReportedTick = snapshotTick;
    }
  }

  /** Returns the input last taken. */
  public I taken() {
    return taken;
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
   * Returns the earliest tick whose input can have left the client after the player saw the view
   * claimed for the input last taken. That is the input's own tick, unless it is a press that
   * waited on the client behind other presses.
   */
  public long firstTickSentAfterView() {
    return press == 0 ? intendedTick : intendedTick - pressesInARow;
  }

  /** Returns the newest tick that an input has come for. */
  public long newestTick() {
    return newestTick;
  }

  /** Returns whether the last {@link #take} gave exactly the client's input for its tick. */
  public boolean wasOnTime() {
    return onTime;
  }

  /**
   * Returns what the player claims to have seen for the input just taken. Its moments keep pace
   * with the ticks while input is missing.
   */
  public ViewClaim viewClaim() {
    return viewClaim;
  }

  /** Returns how many ticks found their input waiting. */
  public long presentInputs() {
    return presentInputs;
  }

  /** Returns how long inputs have waited in the buffer, in all. */
  public double totalWaitTicks() {
    return totalWaitTicks;
  }

  /** Returns how long the last input that was in time waited in the buffer. */
  public double lastWaitTicks() {
    return lastWaitTicks;
  }

  /** Returns how many ticks have lacked their input, since the first tick that had one. */
  public long missedInputs() {
    return missedInputs;
  }

  /**
   * Returns how many ticks have lacked their input, since the first that the client sent one for.
   */
  public long lateInputs() {
    return lateInputs;
  }

  /** Returns how many far-off or superseded packets, stale presses and bad inputs were dropped. */
  public long droppedInputs() {
    return droppedInputs;
  }
}
