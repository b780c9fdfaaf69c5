package dev.netcode.compression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.Degrees;
import dev.netcode.field.Quantized;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import dev.netcode.schema.RecordRole;
import dev.netcode.schema.Reflected;
import dev.netcode.schema.Schema;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class TrajectoryTest {
  private static final int SNAPSHOTS = 600;
  private static final int SETTLED = 100;

  record Rock(
      @Quantized(step = 0.01) double x,
      @Quantized(step = 0.01) double y,
      @Degrees float yaw,
      @Quantized(step = 0.002) Quat spin,
      int hits) {}

  private static final Schema<Rock> SCHEMA = Reflected.schema(Rock.class, RecordRole.STATE);
  private static final TrajectoryFormat FORMAT =
      TrajectoryFormat.of(SCHEMA.rounded().lanes(), SCHEMA.rounded().roundedFields(SCHEMA.exact()));
  private static final Codebook BOOK = Codebook.initial(FORMAT.lanes());
  private static final int WIDTH = FORMAT.lanes().size();

  private static IntFunction<Rock> flight(Random random) {
    double x = random.nextDouble(-1e6, 1e6);
    double speedX = random.nextDouble(-0.2, 0.2);
    double speedY = random.nextDouble(-0.2, 0.2);
    double turn = random.nextDouble(-5, 5);
    Vec3 axis =
        new Vec3(random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1))
            .normalized();
    Quat start = Quat.fromAxisAngle(new Vec3(0, 1, 0), random.nextFloat(6));
    double rate = random.nextDouble(0.2);
    return at ->
        new Rock(
            x + speedX * at,
            speedY * at,
            (float) (turn * at % 360),
            Quat.fromAxisAngle(axis, (float) (rate * at % (4 * Math.PI))).multiply(start),
            0);
  }

  /** Sends a motion, checks each row, and returns the mean bits of those after the first few. */
  private static double send(IntFunction<Rock> motion, IntFunction<Integer> agesAt) {
    TrajectoryPlanner planner = new TrajectoryPlanner(new SteadyRuns(FORMAT));
    TrajectoryCoder encoder = new TrajectoryCoder(FORMAT);
    TrajectoryCoder decoder = new TrajectoryCoder(FORMAT);
    long[] rows = new long[SNAPSHOTS * WIDTH];
    long[] received = new long[rows.length];
    Trajectory[] planned = new Trajectory[SNAPSHOTS];
    Trajectory[] decoded = new Trajectory[SNAPSHOTS];
    long bits = 0;
    for (int at = 0; at < SNAPSHOTS; at++) {
      long[] row = new long[WIDTH];
      long[] exact = new long[SCHEMA.exact().size()];
      Rock rock = motion.apply(at);
      SCHEMA.rounded().pack(rock, row, 0);
      SCHEMA.exact().pack(rock, exact, 0);
      System.arraycopy(row, 0, rows, at * WIDTH, WIDTH);
      planned[at] = planner.plan(at, exact, row, true);
      int ages = at <= BaselineAges.MAX_AGE ? 0 : agesAt.apply(at);
      int[] baselines = new int[BaselineAges.count(ages)];
      for (int index = 0; index < baselines.length; index++) {
        baselines[index] = (at - BaselineAges.get(ages, index)) * WIDTH;
      }
      int base = at - BaselineAges.get(ages, 0);
      BitWriter out = new BitWriter();
      encoder.encode(
          BOOK,
          rows,
          at * WIDTH,
          baselines,
          ages,
          at,
          ages == 0 ? null : planned[base],
          planned[at],
          out);
      int length = out.bitCount();
      out.write(-(at % 2), Long.SIZE);
      BitReader in = new BitReader().wrap(out.toByteArray());
      int before = in.remainingBits();
      long[] target = new long[WIDTH];
      decoded[at] =
          decoder.decode(
              BOOK,
              received,
              baselines,
              ages,
              at,
              ages == 0 ? null : decoded[base],
              in,
              target,
              new double[WIDTH]);
      assertThat(target).isEqualTo(row);
      assertThat(before - in.remainingBits()).isEqualTo(length);
      System.arraycopy(target, 0, received, at * WIDTH, WIDTH);
      bits += at < SETTLED ? 0 : length;
    }
    return (double) bits / (SNAPSHOTS - SETTLED);
  }

  @Test
  void steadyMotionTakesAboutTwoBitsHoweverOldItsBaselinesAre() {
    double clean = 0;
    double late = 0;
    for (int seed = 0; seed < 10; seed++) {
      clean += send(flight(new Random(seed)), at -> CoderPair.ages(1, 2, 3, 4)) / 10;
      late += send(flight(new Random(seed)), at -> CoderPair.ages(7, 8, 9, 10)) / 10;
    }
    assertThat(clean).isLessThan(2.2);
    assertThat(late).isLessThan(3.5);
  }

  @Test
  void anyMotionSurvivesAnyAges() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      Rock[] states = new Rock[SNAPSHOTS];
      IntFunction<Rock> mover = flight(random);
      IntFunction<Rock> spinner = flight(random);
      for (int at = 0, hits = 0; at < SNAPSHOTS; at++) {
        mover = random.nextInt(90) == 0 ? flight(random) : mover;
        spinner = random.nextInt(90) == 0 ? flight(random) : spinner;
        hits += random.nextInt(30) == 0 ? 1 : 0;
        Rock moved = mover.apply(seed % 4 == 0 ? Math.min(at, 300) : at);
        states[at] =
            new Rock(
                moved.x() * (seed % 7 == 0 ? 1e9 : 1),
                moved.y(),
                moved.yaw(),
                spinner.apply(at).spin(),
                hits);
      }
      send(at -> states[at], at -> RandomRows.ages(random));
    }
  }

  @Test
  void garbageIsMalformedOrDecodesWithinTheLanes() {
    Random random = new Random(1);
    TrajectoryCoder coder = new TrajectoryCoder(FORMAT);
    long[] rows = new long[2 * WIDTH];
    long[] target = new long[WIDTH];
    Trajectory trajectory = null;
    int withTrajectory = 0;
    for (int round = 0; round < 20_000; round++) {
      byte[] bytes = new byte[60];
      random.nextBytes(bytes);
      Arrays.fill(bytes, 0, random.nextInt(3), (byte) -1);
      try {
        trajectory =
            coder.decode(
                BOOK,
                rows,
                new int[] {0, WIDTH},
                CoderPair.ages(1, 2),
                random.nextLong(1L << 40),
                trajectory,
                new BitReader().wrap(bytes),
                target,
                null);
      } catch (MalformedException refused) {
        continue;
      }
      withTrajectory += trajectory == null ? 0 : 1;
      for (int lane = 0; lane < WIDTH; lane++) {
        assertThat(target[lane]).isEqualTo(FORMAT.lanes().get(lane).wrap(target[lane]));
      }
      System.arraycopy(target, 0, rows, random.nextInt(2) * WIDTH, WIDTH);
    }
    assertThat(withTrajectory).isGreaterThan(1000);
  }
}
