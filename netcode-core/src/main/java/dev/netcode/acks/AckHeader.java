package dev.netcode.acks;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;

/**
 * The acknowledging part of a header. An instance holds the last one read.
 *
 * <p>A history has bit {@code n} set if the datagram {@code n} before the acknowledged one was
 * stored, so bit 0 is always set. It travels as one bit if nothing is missing, or else as runs or a
 * bitmap, whichever reaches further back.
 */
final class AckHeader {
  /** Tells apart more datagrams than the fastest sender writes in 60 seconds. */
  private static final int ACK_BITS = 17;

  private static final int HOLD_BITS = 7;
  private static final int HELD_LONG = 126;
  private static final int NO_ACK = 127;
  // The hold is sent as its square root in this unit, so short holds are precise and 125 ms fits.
  private static final long HOLD_UNIT_NANOS = 8_000;
  // A longer hold follows its code, in milliseconds.
  private static final int LONG_HOLD_BITS = 14;
  private static final long LONG_HOLD_UNIT_NANOS = 1_000_000;
  // An older ack is no longer sent. In a long one-way outage the peer's sequence could otherwise
  // wrap, and the ack would name the wrong datagram.
  private static final long MAX_HOLD_NANOS = 16_000_000_000L;
  private static final int HISTORY_BITS = 20;
  private static final int RUN_BITS = 3;
  private static final int LONG_RUN = 1 << RUN_BITS;

  private long shortAck;
  private long history;
  private int reach;
  private long heldNanos;

  static void writeNone(BitWriter out) {
    out.write(NO_ACK, HOLD_BITS);
  }

  static void write(BitWriter out, long ack, long history, long heldNanos) {
    if (heldNanos > MAX_HOLD_NANOS) {
      writeNone(out);
      return;
    }
    double units = (double) Math.max(0, heldNanos) / HOLD_UNIT_NANOS;
    int holdCode = Math.min(HELD_LONG, (int) (Math.sqrt(units) + 0.5));
    out.write(holdCode, HOLD_BITS);
    if (holdCode == HELD_LONG) {
      out.write(heldNanos / LONG_HOLD_UNIT_NANOS, LONG_HOLD_BITS);
    }
    out.write(ack, ACK_BITS);
    out.writeFlag(history != -1);
    if (history != -1) {
      writeGaps(out, history);
    }
  }

  /**
   * Writes a history in 20 bits. As runs, a 1 stands for eight stored datagrams, and a 0 with a
   * 3-bit count stands for that many stored and then one missing.
   */
  private static void writeGaps(BitWriter out, long history) {
    long runs = 0;
    int free = HISTORY_BITS;
    int reach = 1;
    while (free > 0 && reach < Long.SIZE) {
      int run = Long.numberOfTrailingZeros(~(history >>> reach));
      if (run >= LONG_RUN) {
        runs |= 1L << --free;
        reach += LONG_RUN;
      } else if (free > RUN_BITS) {
        free -= 1 + RUN_BITS;
        runs |= (long) run << free;
        reach += run + 1;
      } else {
        break;
      }
    }
    boolean useRuns = reach > 1 + HISTORY_BITS;
    out.writeFlag(useRuns);
    out.write(useRuns ? runs : history >>> 1, HISTORY_BITS);
  }

  /** Returns whether the header acknowledges anything. */
  boolean read(BitReader in) {
    int holdCode = (int) in.read(HOLD_BITS);
    if (holdCode == NO_ACK) {
      return false;
    }
    heldNanos =
        holdCode == HELD_LONG
            ? LONG_HOLD_UNIT_NANOS * in.read(LONG_HOLD_BITS)
            : HOLD_UNIT_NANOS * holdCode * holdCode;
    shortAck = in.read(ACK_BITS);
    if (!in.readFlag()) {
      history = -1;
      reach = Long.SIZE;
    } else if (in.readFlag()) {
      expandRuns(in.read(HISTORY_BITS));
    } else {
      history = in.read(HISTORY_BITS) << 1 | 1;
      reach = 1 + HISTORY_BITS;
    }
    return true;
  }

  private void expandRuns(long runs) {
    history = 1;
    reach = 1;
    int left = HISTORY_BITS;
    while (left > 0 && reach < Long.SIZE) {
      int run = LONG_RUN;
      if ((runs >>> --left & 1) == 0) {
        if (left < RUN_BITS) {
          break;
        }
        left -= RUN_BITS;
        run = (int) (runs >>> left) & (LONG_RUN - 1);
      }
      history |= ((1L << run) - 1) << reach;
      reach = Math.min(Long.SIZE, reach + Math.min(LONG_RUN, run + 1));
    }
  }

  /** Returns the acknowledged sequence, given the newest that was sent. */
  long ack(long newestSent) {
    return Bits.atMost(shortAck, ACK_BITS, newestSent);
  }

  long history() {
    return history;
  }

  /** Returns how many bits of the history are known. */
  int reach() {
    return reach;
  }

  /**
   * Returns the time between the arrival of the acknowledged datagram and the sending of the ack.
   */
  long heldNanos() {
    return heldNanos;
  }
}
