package dev.netcode.compression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.schema.Lane;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Lanes whose values may pass their usual width. A {@link CoderPair} checks each row and its size.
 */
class WideLaneTest {
  private static final int SNAPSHOTS = 600;
  private static final Lane WIDE = new Lane("", 64, 32, Lane.Shape.NUMBER);

  @Test
  void anyValuesArriveWithinTheBound() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      List<Lane> lanes = new ArrayList<>();
      for (int left = 1 + random.nextInt(24); left > 0; left--) {
        int bits = random.nextBoolean() ? 64 : random.nextInt(20, 65);
        lanes.add(new Lane("", bits, Math.min(bits, random.nextInt(32, 35)), Lane.Shape.NUMBER));
      }
      int width = lanes.size();
      long[] remote = new long[SNAPSHOTS * width];
      for (int index = width; index < remote.length; index++) {
        long last = remote[index - width];
        // Stretches of noise alternate with stretches of gentler changes.
        long value =
            switch (random.nextInt(index / width / 50 % 2 == 0 ? 3 : 12)) {
              case 0 -> random.nextLong();
              case 1 -> random.nextInt();
              case 2 -> -1L << random.nextInt(30, 64);
              case 3 -> last + (random.nextLong() >> random.nextInt(64));
              case 4, 5 -> last + random.nextInt(99);
              default -> last;
            };
        remote[index] = lanes.get(index % width).wrap(value);
      }
      assertThat(bitsOf(lanes, remote)).isPositive();
    }
  }

  @Test
  void smallValuesCostWhatTheyDoInANarrowLane() {
    for (int noiseBits : new int[] {3, 12, 22}) {
      long[] remote = walk(0, noiseBits);
      assertThat(bitsOf(Collections.nCopies(3, WIDE), remote))
          .isEqualTo(bitsOf(Collections.nCopies(3, new Lane("", 32, Lane.Shape.NUMBER)), remote));
    }
  }

  @Test
  void aWalkFarFromZeroPaysOnlyForItsFirstRow() {
    List<Lane> lanes = Collections.nCopies(3, WIDE);
    assertThat(bitsOf(lanes, walk(Long.MAX_VALUE / 3, 6)))
        .isLessThan(bitsOf(lanes, walk(0, 6)) + 4 * Long.SIZE);
  }

  private static long[] walk(long start, int noiseBits) {
    Random random = new Random(1);
    long[] remote = new long[3 * SNAPSHOTS];
    for (int index = 0; index < remote.length; index++) {
      remote[index] = (index < 3 ? start : remote[index - 3]) + (random.nextInt() >> -noiseBits);
    }
    return remote;
  }

  private static int bitsOf(List<Lane> lanes, long[] remote) {
    CoderPair link = new CoderPair(lanes);
    int bits = 0;
    int ages = 0;
    for (int snapshot = 0; snapshot < SNAPSHOTS; snapshot++) {
      bits += link.send(remote, snapshot, ages) + (snapshot % 30 == 29 ? link.improve(1) : 0);
      ages = snapshot < BaselineAges.DEPTH ? BaselineAges.append(ages, snapshot + 1) : ages;
    }
    return bits;
  }
}
