package dev.netcode.input;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.schema.Schema;

/**
 * The client's end of its inputs. It turns frames into one input a tick, and repeats each in later
 * packets for as long as it could arrive in time. A press is repeated until it is acknowledged or
 * would be over 250 ms late. Not thread-safe.
 */
public final class InputSender<I> {
  static final int MAX_WAITING_PRESSES = 4;

  // Inputs are repeated this much longer, because a packet may be faster than any recent one.
  private static final double SPARE_TICKS = 0.25;
  // The most bits for the epoch, the tick, the presses' count and serial, and the length field.
  private static final int HEADER_BITS = 96;
  private static final int MAX_AGE_BITS = BitWriter.unsignedBits(InputFormat.MAX_PRESS_AGE_TICKS);

  private final InputRows<I> rows;
  private final InputRecordCache<I> records;
  private final InputFormat format;

  private final PressQueue waitingPresses;
  private final PressQueue sentPresses;
  private final long[] zeroRow;
  private final long[] frameRow;
  private final long[][] recentRows;
  private final BitWriter scratch = new BitWriter();
  private long newestTick = Long.MIN_VALUE;
  private int recentCount;
  private int unsentCount;
  private long epoch;
  private long firstSerial = 1;
  private long acknowledgedPress;
  private long tickPress;
  private long settledSerialBits = InputFormat.NO_SERIAL;
  private long lateInputs;

  public InputSender(Schema<I> schema, int tickRate) {
    rows = new InputRows<>(schema);
    records = new InputRecordCache<>(rows, schema.blank());
    format = new InputFormat(schema, tickRate);

    waitingPresses = new PressQueue(rows, MAX_WAITING_PRESSES);
    sentPresses = new PressQueue(rows, InputFormat.MAX_PRESSES);
    zeroRow = new long[rows.width()];
    frameRow = rows.newRow();
    recentRows = new long[format.windowTicks][rows.width()];
  }

  /**
   * Takes a frame's input, and the moment that the player was looking at. Up to four frames with a
   * press wait for ticks of their own. Further ones merge into the last of those.
   */
  public void frame(I input, ViewClaim claim) {
    rows.pack(input, frameRow);
    rows.setViewClaim(frameRow, claim);
    if (!rows.hasPress(frameRow)) {
      return;
    }
    if (waitingPresses.isFull()) {
      rows.addPresses(frameRow, waitingPresses.row(MAX_WAITING_PRESSES - 1));
    } else {
      waitingPresses.add(frameRow, 0, 0);
    }
    rows.clearPresses(frameRow);
  }

  /** Returns the rounded input to simulate at a tick, and queues it for sending. */
  public I nextTick(long tick) {
    if (tick <= newestTick) {
      epoch++;
      sentPresses.moveBefore(tick);
    }
    if (tick != newestTick + 1) {
      jumped();
    }
    newestTick = tick;
    recentCount = Math.min(recentCount + 1, recentRows.length);
    unsentCount = Math.min(unsentCount + 1, recentRows.length);
    long[] row = recentRow(0);
    InputRows.copy(frameRow, row);
    boolean pressed = waitingPresses.size() > 0;
    if (pressed) {
      rows.addPresses(waitingPresses.row(0), row);
      waitingPresses.removeFirst();
    }
    rows.moveBy(row, tick);
    tickPress = pressed ? firstSerial + sentPresses.size() : 0;
    if (pressed) {
      if (sentPresses.isFull()) {
        forgetFirstPress();
      }
      sentPresses.add(row, tick, tickPress);
    }
    return records.update(row);
  }

  /** Returns the serial of the press in the input that {@link #nextTick} last gave, or 0. */
  public long press() {
    return tickPress;
  }

  /**
   * Fills in the view claim of the input that {@link #nextTick} last gave, as the server reads it.
   */
  public void readViewClaim(ViewClaim claim) {
    rows.readViewClaim(recentRow(0), newestTick, claim);
  }

  /**
   * Returns the serial up to which presses have happened or never will. Later ones may still happen
   * late. Unless the last acknowledgement said otherwise, each press that the server has received
   * happens at its own tick.
   */
  public long settledPress() {
    return settledSerialBits == InputFormat.NO_SERIAL
        ? acknowledgedPress
        : Bits.nearest(settledSerialBits, InputFormat.SERIAL_BITS, firstSerial);
  }

  /** Notes that the clock jumped, so that the next tick need not follow the last. */
  public void jumped() {
    recentCount = 0;
    unsentCount = 0;
  }

  /**
   * Writes at most 600 bytes.
   *
   * @param marginTicks how early an input arrives at best
   */
  public void write(BitWriter out, double marginTicks) {
    out.writeFlag(recentCount > 0);
    if (recentCount == 0) {
      return;
    }
    int endBit = out.bitCount() + InputFormat.MAX_SECTION_BITS - HEADER_BITS;
    int timelyAge = (int) Math.max(1, Math.min(marginTicks + SPARE_TICKS, format.windowTicks));
    while (sentPresses.size() > 0
        && newestTick - sentPresses.tick(0) > timelyAge + 1 + format.latePressTicks) {
      forgetFirstPress();
    }
    out.write(epoch, InputFormat.EPOCH_BITS);
    out.write(newestTick, format.tickBits);
    format.writeRow(out, recentRow(0), zeroRow);
    writePresses(out, endBit - out.bitCount());
    int olderCount = Math.min(Math.max(timelyAge, unsentCount - 1), recentCount - 1);
    int roomBits = endBit - out.bitCount() - format.maxRowBits;
    scratch.clear();
    for (int age = 1; age <= olderCount && scratch.bitCount() <= roomBits; age++) {
      format.writeRow(scratch, recentRow(age), recentRow(age - 1));
    }
    out.writeUnsigned(scratch.bitCount());
    out.writeBits(scratch.bytes(), 0, scratch.bitCount());
    unsentCount = 0;
  }

  /**
   * Reads what {@link InputReceiver#writeAcknowledgement} wrote. Snapshots may come in any order.
   */
  public void readAcknowledgement(BitReader in, long snapshotTick, ArrivalListener listener) {
    boolean hasArrival = in.readFlag();
    long arrivalEpoch = hasArrival ? in.read(InputFormat.EPOCH_BITS) : 0;
    long tick = hasArrival ? snapshotTick + in.readSigned() : 0;
    double earlyTicks = hasArrival ? in.readSigned() / format.arrivalStepsPerTick : 0;
    long receivedBits = InputFormat.readSerial(in);
    settledSerialBits = InputFormat.readSerial(in);
    if (in.readFlag()) {
      lateInputs = Math.max(lateInputs, in.readUnsigned());
    }
    if (receivedBits != InputFormat.NO_SERIAL) {
      long received = Bits.nearest(receivedBits, InputFormat.SERIAL_BITS, firstSerial);
      acknowledgedPress = Math.max(acknowledgedPress, received);
      while (sentPresses.size() > 0 && firstSerial <= received) {
        forgetFirstPress();
      }
    }
    // A report from an earlier epoch may be about an earlier use of the same tick.
    if (hasArrival && Bits.nearest(arrivalEpoch, InputFormat.EPOCH_BITS, epoch) == epoch) {
      listener.arrived(tick, earlyTicks);
    }
  }

  /** Returns the server's {@link InputReceiver#lateInputs()}, as last heard. */
  public long lateInputs() {
    return lateInputs;
  }

  // Presses go oldest first with none left out, so the server need only remember the last serial.
  // The schema caps an input at 128 bytes, so there is always room for one.
  private void writePresses(BitWriter out, int roomBits) {
    scratch.clear();
    long[] baseline = recentRow(0);
    int count = 0;
    while (count < sentPresses.size()
        && scratch.bitCount() + MAX_AGE_BITS + format.maxRowBits <= roomBits) {
      scratch.writeUnsigned(newestTick - sentPresses.tick(count));
      format.writeRow(scratch, sentPresses.row(count), baseline);
      baseline = sentPresses.row(count++);
    }
    out.writeUnsigned(count);
    if (count > 0) {
      out.write(firstSerial, InputFormat.SERIAL_BITS);
      out.writeBits(scratch.bytes(), 0, scratch.bitCount());
    }
  }

  private void forgetFirstPress() {
    sentPresses.removeFirst();
    firstSerial++;
  }

  private long[] recentRow(int age) {
    return recentRows[(int) (newestTick - age) & (recentRows.length - 1)];
  }
}
