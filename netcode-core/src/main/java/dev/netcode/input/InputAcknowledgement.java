package dev.netcode.input;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;

/**
 * What a snapshot says about a client's inputs. Each part is optional: the least early arrival
 * since the last snapshot, the last press received, the last press that is settled while some may
 * be late, and the number of late inputs so far.
 */
final class InputAcknowledgement {
  private static final double STEPS_PER_SECOND = 4000;
  private static final long MAX_STEPS = Integer.MAX_VALUE;

  private final double stepsPerTick;

  boolean hasArrival;
  long epoch;
  long tick;
  double earlyTicks;
  boolean hasPressSerial;
  long pressSerial;
  boolean hasSettledPress;
  long settledPress;

  boolean hasLateInputs;
  long lateInputs;

  InputAcknowledgement(int tickRate) {
    stepsPerTick = STEPS_PER_SECOND / tickRate;
  }

  void clear() {
    hasArrival = false;
    hasPressSerial = false;
    hasLateInputs = false;
  }

  /** Keeps the least early arrival of the latest epoch. */
  void arrived(long epoch, long tick, double earlyTicks) {
    if (!hasArrival || epoch != this.epoch || earlyTicks < this.earlyTicks) {
      hasArrival = true;
      this.epoch = epoch;
      this.tick = tick;
      this.earlyTicks = earlyTicks;
    }
  }

  void write(BitWriter out, long snapshotTick) {
    out.writeFlag(hasArrival);
    if (hasArrival) {
      out.write(epoch, InputFormat.EPOCH_BITS);
      out.writeSigned(tick - snapshotTick);
      long steps = Math.round(earlyTicks * stepsPerTick);
      out.writeSigned(Math.max(-MAX_STEPS, Math.min(steps, MAX_STEPS)));
    }
    out.writeFlag(hasPressSerial);
    if (hasPressSerial) {
      out.write(pressSerial, InputFormat.SERIAL_BITS);
    }
    out.writeFlag(hasSettledPress);
    if (hasSettledPress) {
      out.write(settledPress, InputFormat.SERIAL_BITS);
    }
    out.writeFlag(hasLateInputs);
    if (hasLateInputs) {
      out.writeUnsigned(lateInputs);
    }
  }

  /** Reads what {@link #write} wrote. The epoch and the serial come back as their low bits. */
  void read(BitReader in, long snapshotTick) {
    hasArrival = in.readFlag();
    if (hasArrival) {
      epoch = in.read(InputFormat.EPOCH_BITS);
      tick = snapshotTick + in.readSigned();
      earlyTicks = in.readSigned() / stepsPerTick;
    }
    hasPressSerial = in.readFlag();
    if (hasPressSerial) {
      pressSerial = in.read(InputFormat.SERIAL_BITS);
    }
    hasSettledPress = in.readFlag();
    if (hasSettledPress) {
      settledPress = in.read(InputFormat.SERIAL_BITS);
    }
    hasLateInputs = in.readFlag();
    if (hasLateInputs) {
      lateInputs = in.readUnsigned();
    }
  }
}
