package dev.netcode.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SampleRingTest {
  @Test
  void theRowsBeforeALongGapStayWhileTheirGuessFades() {
    SampleRing ring = new SampleRing(1);
    LongStream.concat(LongStream.of(1, 5, 9), LongStream.range(100, 100 + SampleRing.SPAN))
        .forEach(snapshot -> ring.put(snapshot, new long[1], 0, false));

    assertThat(ring.snapshot(0)).isEqualTo(1);
  }

  @Test
  void floorAgreesWithAScanUnderGapsAndReordering() {
    SplittableRandom random = new SplittableRandom(1);
    SampleRing ring = new SampleRing(1);
    assertThat(ring.floor(5)).isEqualTo(-1);
    long newest = 20;
    for (int step = 0; step < 5_000; step++) {
      newest += random.nextInt(50) == 0 ? random.nextInt(100) : random.nextInt(3);
      ring.put(newest - (random.nextInt(4) == 0 ? random.nextInt(16) : 0), new long[1], 0, false);

      long wanted = newest + 2 - random.nextInt(80);
      int expected = ring.size() - 1;
      while (expected >= 0 && ring.snapshot(expected) > wanted) {
        expected--;
      }
      assertThat(ring.floor(wanted)).isEqualTo(expected);
    }
  }
}
