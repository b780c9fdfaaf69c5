package dev.netcode.udp.protocol;

/**
 * A token bucket, which limits a rate and allows a burst. Its only state is the time at which it
 * will be full again.
 */
public final class TokenBucket {
  private final long tokenNanos;
  private final long burstNanos;
  private long fullAtNanos;

  public TokenBucket(int perSecond, int burst, long nowNanos) {
    tokenNanos = 1_000_000_000L / perSecond;
    burstNanos = tokenNanos * burst;
    fullAtNanos = nowNanos;
  }

  public boolean has(int tokens, long nowNanos) {
    return Math.max(0, fullAtNanos - nowNanos) + tokens * tokenNanos <= burstNanos;
  }

  public void take(long nowNanos) {
    take(1, nowNanos);
  }

  void take(int tokens, long nowNanos) {
    fullAtNanos = nowNanos + Math.max(0, fullAtNanos - nowNanos) + tokens * tokenNanos;
  }

  boolean wasFullAt(long nanos) {
    return nanos - fullAtNanos >= 0;
  }
}
