package dev.netcode.compression;

import dev.netcode.bits.Bits;

/**
 * The ages of a row's baselines in snapshots, newest first, packed in an int. Each is from 1 to
 * {@link #MAX_AGE} and greater than the one before. Zero is the empty list.
 */
public final class BaselineAges {
  /** The most baselines that a row is coded against. */
  public static final int DEPTH = 4;

  public static final int MAX_AGE = 63;

  private static final int AGE_BITS = 6;

  private BaselineAges() {}

  /** Adds a baseline that is older than all the others. */
  public static int append(int ages, int age) {
    int count = count(ages);
    int previous = count == 0 ? 0 : get(ages, count - 1);
    if (count == DEPTH || age <= previous || age > MAX_AGE) {
      throw new IllegalArgumentException(
          "age " + age + " cannot follow " + count + " ages that end at " + previous);
    }
    return ages | age << (AGE_BITS * count);
  }

  public static int count(int ages) {
    return (Bits.width(ages) + AGE_BITS - 1) / AGE_BITS;
  }

  /** Returns an age, or zero if there are not that many. */
  public static int get(int ages, int index) {
    return (ages >>> (AGE_BITS * index)) & MAX_AGE;
  }
}
