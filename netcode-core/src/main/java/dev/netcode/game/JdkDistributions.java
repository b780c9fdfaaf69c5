package dev.netcode.game;

import dev.netcode.platform.NotOnAndroid;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/**
 * The draws that depend on large tables inside the JDK. A platform that lacks them, or has another
 * algorithm under the same name as TeaVM does, gets an error instead of other numbers.
 */
final class JdkDistributions {
  private static final double PROBE_GAUSSIAN = -1.9583643000334587;
  private static final boolean AVAILABLE = givesTheJdksAnswer();

  private JdkDistributions() {}

  static double gaussian(PortableRandom source) {
    require("nextGaussian", "add up twelve nextDouble() and subtract 6");
    return Adapter.gaussian(source::nextLong);
  }

  static double exponential(PortableRandom source) {
    require("nextExponential", "take (float) -StrictMath.log(1 - nextDouble())");
    return Adapter.exponential(source::nextLong);
  }

  private static void require(String method, String remedy) {
    if (!AVAILABLE) {
      throw new UnsupportedOperationException(
          method
              + "() needs an algorithm of the JDK that this platform lacks, so it cannot agree with the server. Instead, "
              + remedy
              + ".");
    }
  }

  private static boolean givesTheJdksAnswer() {
    try {
      return Adapter.gaussian(new Probe()) == PROBE_GAUSSIAN;
    } catch (LinkageError missing) {
      return false;
    }
  }

  /** Its numbers vary, so that an algorithm that rejects some of them still ends. */
  private static final class Probe implements LongSupplier {
    private long state;

    @Override
    public long getAsLong() {
      state += 0x9E3779B97F4A7C15L;
      return state;
    }
  }

  @NotOnAndroid("Where RandomGenerator is missing it fails to load, and that is caught.")
  private static final class Adapter implements RandomGenerator {
    private final LongSupplier source;

    private Adapter(LongSupplier source) {
      this.source = source;
    }

    static double gaussian(LongSupplier source) {
      return new Adapter(source).nextGaussian();
    }

    static double exponential(LongSupplier source) {
      return new Adapter(source).nextExponential();
    }

    @Override
    public long nextLong() {
      return source.getAsLong();
    }
  }
}
