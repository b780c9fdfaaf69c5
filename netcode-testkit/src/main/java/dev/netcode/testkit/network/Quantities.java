package dev.netcode.testkit.network;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;

/** Checks and prints the durations and shares that describe a network. */
final class Quantities {
  /** Keeps every sum of times far from overflow. */
  static final Duration LONGEST = Duration.ofDays(365);

  private Quantities() {}

  static long nanos(String name, Duration duration) {
    require(
        !duration.isNegative() && duration.compareTo(LONGEST) <= 0,
        name + " is " + duration + "; give a duration from zero to 365 days");
    return duration.toNanos();
  }

  static long positiveNanos(String name, Duration duration) {
    require(!duration.isZero(), name + " is zero; give a longer duration");
    return nanos(name, duration);
  }

  static double share(String name, double share) {
    require(
        share >= 0 && share <= 1,
        name + " is " + share + "; give a share from 0 to 1, such as 0.1 for 10%");
    return share;
  }

  static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }

  static String millis(long nanos) {
    return number(nanos / 1e6) + " ms";
  }

  static String percent(double share) {
    return number(share * 100) + "%";
  }

  static String number(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(7)).stripTrailingZeros().toPlainString();
  }
}
