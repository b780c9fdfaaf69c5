package dev.netcode.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.netcode.bits.MalformedException;
import dev.netcode.schema.Lane;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CodebookTest {
  /** Returns a codebook with weights of every size that the wire can carry. */
  static Codebook wild(Random random, List<Lane> lanes) {
    SortedMap<Integer, int[]> learned = new TreeMap<>();
    int slots = Codebook.slots(lanes.size());
    for (int left = Math.min(slots, Codebook.MAX_LEARNED_MODELS); left > 0; left--) {
      double size = Math.scalb(1.0, random.nextInt(12) - 2);
      int[] weights = new int[LaneModel.WEIGHTS];
      Arrays.setAll(weights, index -> LaneModel.rounded(random.nextDouble(-size, size), index));
      learned.put(random.nextInt(slots), weights);
    }
    Codebook initial = Codebook.initial(lanes);
    return initial.with(initial.quiet, 1 + random.nextInt(65535), learned);
  }

  @Test
  void survivesItsBytesExactly() {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      List<Lane> lanes = RandomRows.lanes(random, 1 + seed);
      Codebook book = wild(random, lanes);
      Codebook copy = Codebook.fromBytes(lanes, book.toBytes());
      assertThat(copy.quiet).isEqualTo(book.quiet);
      assertThat(copy.wakeChance).isEqualTo(book.wakeChance);
      for (int group = 0; group < ForecastHorizon.GROUPS; group++) {
        assertThat(Arrays.deepEquals(copy.models(group), book.models(group))).isTrue();
      }
    }
  }

  @Test
  void refusesBytesThatAreCutOrPadded() {
    byte[] bytes = wild(new Random(1), CoderPair.POSE).toBytes();
    for (int length : new int[] {0, 1, 3, bytes.length / 2, bytes.length - 1, bytes.length + 1}) {
      assertThatExceptionOfType(MalformedException.class)
          .isThrownBy(() -> Codebook.fromBytes(CoderPair.POSE, Arrays.copyOf(bytes, length)));
    }
  }

  @Test
  void garbageIsMalformedOrACodebook() {
    Random random = new Random(2);
    int malformed = 0;
    for (int round = 0; round < 5000; round++) {
      byte[] bytes = new byte[random.nextInt(30)];
      random.nextBytes(bytes);
      try {
        assertThat(Codebook.fromBytes(CoderPair.POSE, bytes).toBytes()).hasSameSizeAs(bytes);
      } catch (MalformedException e) {
        malformed++;
      }
    }
    assertThat(malformed).isBetween(4000, 4999);
  }
}
