package dev.netcode.udp.protocol;

import java.time.Duration;

/** The timeouts and the receive rate limit of the connections of one end. */
public record SessionSettings(Duration timeout, Duration resumeGrace, int datagramsPerSecond) {
  public static final int HIGHEST_RATE = 1_000_000_000;
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);
  public static final Duration DEFAULT_RESUME_GRACE = Duration.ofSeconds(20);
  public static final SessionSettings SERVER =
      new SessionSettings(DEFAULT_TIMEOUT, DEFAULT_RESUME_GRACE, 2_000);
  public static final SessionSettings CLIENT =
      new SessionSettings(DEFAULT_TIMEOUT, DEFAULT_RESUME_GRACE, 20_000);

  public SessionSettings {
    requireBetween("timeout", timeout, Duration.ofMillis(100), Duration.ofHours(1));
    requireBetween("resumeGrace", resumeGrace, Duration.ZERO, Duration.ofHours(1));
    requireBetween("maxDatagramsPerSecond", datagramsPerSecond, 100, HIGHEST_RATE);
  }

  int timeoutMillis() {
    return (int) timeout.toMillis();
  }

  static <T extends Comparable<T>> void requireBetween(String name, T value, T least, T most) {
    if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
      throw new IllegalArgumentException(
          name + " must be between " + least + " and " + most + ", but is " + value);
    }
  }
}
