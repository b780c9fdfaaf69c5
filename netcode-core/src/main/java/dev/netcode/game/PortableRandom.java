package dev.netcode.game;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Random numbers that are the same on a desktop, on Android and in a browser. Each is derived from
 * {@link #nextLong()}, and equals what the default methods of Java's {@code RandomGenerator} derive
 * from it. A range includes its origin and excludes its bound. Not thread-safe.
 *
 * <p>The exceptions are {@link #nextGaussian()} and {@link #nextExponential()}, which need a JDK.
 *
 * <p>In code for Android, keep this type in variables and parameters. API 26 has no {@code
 * RandomGenerator}, and its {@code Random} lacks most of the methods that take a range.
 */
public abstract class PortableRandom extends Random {
  private final boolean constructed;

  /** Creates a generator whose subclass supplies {@link #nextLong()}. */
  protected PortableRandom() {
    super(0);
    constructed = true;
  }

  /** Returns the next 64 random bits. */
  @Override
  public abstract long nextLong();

  @Override
  public final long nextLong(long bound) {
    return nextLong(0, bound);
  }

  @Override
  public final long nextLong(long origin, long bound) {
    requireRange(origin, bound);
    long size = bound - origin;
    long drawn = nextLong();
    if (Long.bitCount(size) == 1) {
      return origin + (drawn & (size - 1));
    }
    if (size < 0) {
      // The range holds most longs, so few draws miss it.
      while (drawn < origin || drawn >= bound) {
        drawn = nextLong();
      }
      return drawn;
    }
    while (isInPartialBlock(drawn >>> 1, size, Long.MAX_VALUE)) {
      drawn = nextLong();
    }
    return origin + (drawn >>> 1) % size;
  }

  @Override
  public final int nextInt() {
    return next(Integer.SIZE);
  }

  @Override
  public final int nextInt(int bound) {
    return nextInt(0, bound);
  }

  @Override
  public final int nextInt(int origin, int bound) {
    requireRange(origin, bound);
    int size = bound - origin;
    int drawn = nextInt();
    if (Integer.bitCount(size) == 1) {
      return origin + (drawn & (size - 1));
    }
    if (size < 0) {
      while (drawn < origin || drawn >= bound) {
        drawn = nextInt();
      }
      return drawn;
    }
    while (isInPartialBlock(drawn >>> 1, size, Integer.MAX_VALUE)) {
      drawn = nextInt();
    }
    return origin + (drawn >>> 1) % size;
  }

  @Override
  public final boolean nextBoolean() {
    return nextLong() < 0;
  }

  @Override
  public final void nextBytes(byte[] bytes) {
    long bits = 0;
    for (int index = 0; index < bytes.length; index++) {
      bits = index % Long.BYTES == 0 ? nextLong() : bits >>> Byte.SIZE;
      bytes[index] = (byte) bits;
    }
  }

  @Override
  public final float nextFloat() {
    return next(24) * 0x1p-24f;
  }

  @Override
  public final float nextFloat(float bound) {
    return nextFloat(0, bound);
  }

  @Override
  public final float nextFloat(float origin, float bound) {
    requireFiniteRange(origin, bound);
    // Halving both ends keeps the size of a huge range finite.
    float scale = Float.isInfinite(bound - origin) ? 2 : 1;
    float value = (nextFloat() * (bound / scale - origin / scale) + origin / scale) * scale;
    return value < bound ? value : Math.nextDown(bound);
  }

  @Override
  public final double nextDouble() {
    return (double) (nextLong() >>> 11) * 0x1p-53;
  }

  @Override
  public final double nextDouble(double bound) {
    return nextDouble(0, bound);
  }

  @Override
  public final double nextDouble(double origin, double bound) {
    requireFiniteRange(origin, bound);
    double scale = Double.isInfinite(bound - origin) ? 2 : 1;
    double value = (nextDouble() * (bound / scale - origin / scale) + origin / scale) * scale;
    return value < bound ? value : Math.nextDown(bound);
  }

  /**
   * Returns a normally distributed number, with mean 0 and standard deviation 1.
   *
   * @throws UnsupportedOperationException on a platform that lacks the JDK's algorithm, such as
   *     Android API 26 or a browser
   */
  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It belongs to one thread.
  public final double nextGaussian() {
    return JdkDistributions.gaussian(this);
  }

  /** Scales {@link #nextGaussian()}, and throws where that does. */
  @Override
  public final double nextGaussian(double mean, double deviation) {
    if (deviation < 0) {
      throw new IllegalArgumentException("A standard deviation cannot be negative: " + deviation);
    }
    return mean + deviation * nextGaussian();
  }

  /**
   * Returns an exponentially distributed number with mean 1.
   *
   * @throws UnsupportedOperationException where {@link #nextGaussian()} does
   */
  @Override
  public final double nextExponential() {
    return JdkDistributions.exponential(this);
  }

  @Override
  public final IntStream ints() {
    return IntStream.generate(this::nextInt);
  }

  @Override
  public final IntStream ints(long count) {
    return ints().limit(count);
  }

  @Override
  public final IntStream ints(int origin, int bound) {
    requireRange(origin, bound);
    return IntStream.generate(() -> nextInt(origin, bound));
  }

  @Override
  public final IntStream ints(long count, int origin, int bound) {
    return ints(origin, bound).limit(count);
  }

  @Override
  public final LongStream longs() {
    return LongStream.generate(this::nextLong);
  }

  @Override
  public final LongStream longs(long count) {
    return longs().limit(count);
  }

  @Override
  public final LongStream longs(long origin, long bound) {
    requireRange(origin, bound);
    return LongStream.generate(() -> nextLong(origin, bound));
  }

  @Override
  public final LongStream longs(long count, long origin, long bound) {
    return longs(origin, bound).limit(count);
  }

  @Override
  public final DoubleStream doubles() {
    return DoubleStream.generate(this::nextDouble);
  }

  @Override
  public final DoubleStream doubles(long count) {
    return doubles().limit(count);
  }

  @Override
  public final DoubleStream doubles(double origin, double bound) {
    requireFiniteRange(origin, bound);
    return DoubleStream.generate(() -> nextDouble(origin, bound));
  }

  @Override
  public final DoubleStream doubles(long count, double origin, double bound) {
    return doubles(origin, bound).limit(count);
  }

  /** Throws {@link UnsupportedOperationException}, because the entity and the tick set the seed. */
  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It belongs to one thread.
  public final void setSeed(long seed) {
    // Random's constructor calls this.
    if (constructed) {
      throw new UnsupportedOperationException(
          "A motor's random numbers cannot be reseeded. To vary them, set the server's seed.");
    }
  }

  @Override
  protected final int next(int bits) {
    return (int) (nextLong() >>> (Long.SIZE - bits));
  }

  /**
   * Cuts the values up to {@code max} into blocks of {@code size}, and says whether this one's is
   * cut short. Its remainder would then favour the low numbers.
   */
  private static boolean isInPartialBlock(long value, long size, long max) {
    return value > max - size && value - value % size > max - size + 1;
  }

  private static void requireRange(long origin, long bound) {
    if (origin >= bound) {
      throw new IllegalArgumentException(
          "A random range needs a bound above its origin, but is from " + origin + " to " + bound);
    }
  }

  private static void requireFiniteRange(double origin, double bound) {
    if (!(origin < bound && Double.isFinite(origin) && Double.isFinite(bound))) {
      throw new IllegalArgumentException(
          "A random range needs a finite bound above a finite origin, but is from "
              + origin
              + " to "
              + bound);
    }
  }
}
