package dev.netcode.udp.protocol;

import java.util.HashMap;
import java.util.Map;

/**
 * Limits the rate of key agreements, overall and for each source address. Half of the overall burst
 * is kept for sources not seen lately, so that those who flood cannot starve a newcomer. Only a
 * granted handshake adds an entry, so the overall rate bounds the table.
 */
final class HandshakeBudget {
  private static final long MEMORY_NANOS = 5_000_000_000L;

  private final Map<AddressGroup, TokenBucket> recent = new HashMap<>();
  private final TokenBucket overall;
  private final int reserve;
  private final int perSourcePerSecond;

  HandshakeBudget(ServerLimits limits, long nowNanos) {
    reserve = Math.max(1, limits.handshakesPerSecond() / 16);
    overall = new TokenBucket(limits.handshakesPerSecond(), 2 * reserve, nowNanos);
    perSourcePerSecond = limits.handshakesPerAddressPerSecond();
  }

  boolean tryTake(AddressGroup source, boolean newcomersOnly, long nowNanos) {
    TokenBucket own = recent.get(source);
    if ((newcomersOnly && own != null) || !overall.has(own == null ? 1 : 1 + reserve, nowNanos)) {
      return false;
    }
    if (own == null) {
      own = new TokenBucket(perSourcePerSecond, perSourcePerSecond, nowNanos);
      recent.put(source, own);
    } else if (!own.has(1, nowNanos)) {
      return false;
    }
    own.take(nowNanos);
    overall.take(nowNanos);
    return true;
  }

  void forgetQuietSources(long nowNanos) {
    recent.values().removeIf(bucket -> bucket.wasFullAt(nowNanos - MEMORY_NANOS));
  }
}
