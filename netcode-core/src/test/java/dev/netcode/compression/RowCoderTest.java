package dev.netcode.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.schema.Lane;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowCoderTest {
  private static final int SNAPSHOTS = 400;
  private static final int CLEAN = CoderPair.ages(1, 2, 3, 4);

  @Test
  void anyRowSurvivesAnyAgesAndCodebooksAndItsBitsAddUp() {
    int codebookBits = 0;
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      List<Lane> lanes =
          RandomRows.lanes(random, seed == 0 ? 900 : 1 + random.nextInt(1 + seed % 24));
      long[] remote = RandomRows.remote(random, lanes, SNAPSHOTS);
      CoderPair link = new CoderPair(lanes);
      int bits = 0;
      for (int snapshot = BaselineAges.MAX_AGE; snapshot < SNAPSHOTS; snapshot++) {
        bits += link.send(remote, snapshot, random.nextBoolean() ? CLEAN : RandomRows.ages(random));
        codebookBits += snapshot % 50 == 0 ? link.improve(1) : 0;
      }
      assertThat(Arrays.stream(link.bitsByLane).sum()).isCloseTo(bits, within(0.01));
    }
    assertThat(codebookBits).isPositive();
  }

  @Test
  void aRowThatStandsStillCostsOneBit() {
    long[] remote = new long[5 * 900];
    Arrays.setAll(remote, index -> index % 900);
    CoderPair link = new CoderPair(Collections.nCopies(900, CoderPair.POSE.get(0)));
    assertThat(link.send(remote, 4, CLEAN)).isEqualTo(1);
    assertThat(link.send(remote, 4, CoderPair.ages(3))).isEqualTo(1);
  }

  @Test
  void lanesThatDoNotChangeCostNothing() {
    long[] remote = new long[5 * 900];
    Arrays.setAll(remote, index -> index % 900 == 7 ? index : 5);
    CoderPair link = new CoderPair(Collections.nCopies(900, CoderPair.POSE.get(0)));
    assertThat(link.send(remote, 4, CLEAN)).isBetween(1, 3);
    assertThat(link.bitsByLane[7]).isPositive();
    assertThat(link.bitsByLane[8]).isZero();
  }

  @Test
  void anglesTakeTheShortWayRound() {
    Lane yaw = CoderPair.POSE.get(3);
    long[] remote = new long[40];
    Arrays.setAll(remote, snapshot -> yaw.wrap(700L * snapshot));
    CoderPair link = new CoderPair(List.of(yaw));
    for (int snapshot = 10; snapshot < remote.length; snapshot++) {
      assertThat(link.send(remote, snapshot, CoderPair.ages(7, 8, 9, 10))).isLessThan(4);
    }
  }

  @Test
  void aFloatThatMovesSteadilyIsPredictedWhateverItsSign() {
    Lane lane = new Lane("x", 32, Lane.Shape.FLOATING);
    for (float start : new float[] {20, -20}) {
      long[] remote = new long[5];
      Arrays.setAll(remote, snapshot -> Float.floatToRawIntBits(start + 0.1f * snapshot));
      assertThat(new CoderPair(List.of(lane)).send(remote, 4, CLEAN)).isLessThan(7);
    }
  }

  @Test
  void garbageIsMalformedOrDecodesWithinTheLanes() {
    int malformed = 0;
    int decoded = 0;
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      List<Lane> lanes = RandomRows.lanes(random, 1 + random.nextInt(24));
      long[] remote = RandomRows.remote(random, lanes, BaselineAges.DEPTH);
      int[] baselines = {0, lanes.size(), 2 * lanes.size(), 3 * lanes.size()};
      Codebook book = CodebookTest.wild(random, lanes);
      RowCoder coder = new RowCoder(lanes);
      long[] row = new long[lanes.size()];
      for (int round = 0; round < 50; round++) {
        byte[] bytes = new byte[random.nextInt(100)];
        random.nextBytes(bytes);
        Arrays.fill(bytes, 0, Math.min(bytes.length, round % 10), (byte) -random.nextInt(2));
        BitReader in = new BitReader().wrap(bytes);
        try {
          coder.decode(
              book, remote, baselines, RandomRows.ages(random), 0, in, row, new double[row.length]);
          long[] wrapped = new long[row.length];
          Arrays.setAll(wrapped, lane -> lanes.get(lane).wrap(row[lane]));
          assertThat(row).isEqualTo(wrapped);
          decoded++;
        } catch (MalformedException e) {
          malformed++;
        }
      }
    }
    assertThat(malformed).isGreaterThan(1000);
    assertThat(decoded).isGreaterThan(1000);
  }
}
