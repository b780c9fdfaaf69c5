package dev.netcode.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.acks.Acks;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class PartsInFlightTest {
  @Test
  void agreesWithAMapAsMoreAndMoreAreInFlight() {
    SplittableRandom random = new SplittableRandom(1);
    PartsInFlight parts = new PartsInFlight();
    Map<Long, Long> expected = new HashMap<>();
    long oldest = 0;
    for (long sequence = 0; sequence < 10_000; sequence++) {
      for (; sequence - oldest >= Math.min(1 + sequence / 10, Acks.WINDOW); oldest++) {
        assertThat(parts.take(oldest))
            .isEqualTo(
                Objects.requireNonNullElse(expected.remove(oldest), SnapshotDeliveryLog.NEVER));
      }
      // The others carry only messages.
      if (random.nextInt(3) > 0) {
        long snapshot = (1L << 40) + sequence / 2;
        parts.put(sequence, snapshot);
        expected.put(sequence, snapshot);
      }
    }
  }
}
