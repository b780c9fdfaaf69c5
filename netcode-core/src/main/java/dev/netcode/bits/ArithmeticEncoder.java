package dev.netcode.bits;

import java.util.Arrays;

/** Builds one arithmetic-coded word at a time. Reusable, and not thread-safe. */
public final class ArithmeticEncoder extends CodeInterval {
  // The digits are held back until the word ends, because a carry can still change them.
  private long[] digits = new long[8];
  private int digitCount;

  public void start() {
    reset();
    digitCount = 0;
  }

  /** Codes a flag, 0 or 1, whose chance of being 1 is from 1 to 2^16 - 1. */
  public void writeFlag(int flag, int chance) {
    narrowToFlag(-flag, flagCut(width, chance));
  }

  /** Returns how many bits {@link #finish} would write. */
  public int bitCount() {
    return digitCount * DIGIT_BITS + WINDOW_BITS - freeBits();
  }

  public void finish(BitWriter out) {
    int freeBits = freeBits();
    long last = low + (-low & ((1L << freeBits) - 1));
    long carry = last >>> WINDOW_BITS;
    for (int index = digitCount - 1; index >= 0; index--) {
      digits[index] += carry;
      carry = digits[index] >>> DIGIT_BITS;
    }
    for (int index = 0; index < digitCount; index++) {
      out.write(digits[index], DIGIT_BITS);
    }
    out.write(last >>> freeBits, WINDOW_BITS - freeBits);
  }

  @Override
  void shiftDigit() {
    if (digitCount == digits.length) {
      digits = Arrays.copyOf(digits, 2 * digitCount);
    }
    digits[digitCount++] = low >>> KEPT_BITS;
  }
}
