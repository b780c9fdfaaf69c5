package dev.netcode.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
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
  void lookupsAgreeWithWhatWasStored() {
    SplittableRandom random = new SplittableRandom(2);
    SampleRing ring = new SampleRing(1);
    Set<Long> sent = new HashSet<>();
    for (long newest = 100; newest < 3_000; newest++) {
      long snapshot = newest - (random.nextInt(20) == 0 ? random.nextInt(16) : 0);
      if (random.nextInt(30) == 0) {
        ring.imply(snapshot);
      } else {
        ring.put(snapshot, new long[] {snapshot}, 0, false);
        sent.add(snapshot);
      }
      long wanted = newest + 1 - random.nextInt(40);
      int offset = ring.offsetSentIn(wanted);
      assertThat(offset < 0 ? -1 : ring.rows()[offset])
          .isEqualTo(sent.contains(wanted) ? wanted : -1);
    }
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
