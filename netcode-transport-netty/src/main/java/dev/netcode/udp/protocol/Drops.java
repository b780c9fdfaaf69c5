package dev.netcode.udp.protocol;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;

/** Counts drops by cause. Thread-safe. */
public final class Drops {
  private final AtomicLongArray counts = new AtomicLongArray(Drop.values().length);

  @SuppressWarnings("EnumOrdinal") // An index that never leaves this class.
  public void count(Drop cause) {
    counts.incrementAndGet(cause.ordinal());
  }

  /** Returns the causes that occurred, named like {@code bad-cookie}. */
  public Map<String, Long> snapshot() {
    Map<String, Long> named = new LinkedHashMap<>();
    Drop[] causes = Drop.values();
    for (int i = 0; i < causes.length; i++) {
      if (counts.get(i) > 0) {
        named.put(causes[i].name().toLowerCase(Locale.ROOT).replace('_', '-'), counts.get(i));
      }
    }
    return Collections.unmodifiableMap(named);
  }
}
