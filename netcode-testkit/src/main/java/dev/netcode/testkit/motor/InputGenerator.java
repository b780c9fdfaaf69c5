package dev.netcode.testkit.motor;

import dev.netcode.bridge.RecordType;
import dev.netcode.bridge.RecordType.LaneInfo;
import dev.netcode.bridge.RecordType.Precision;
import java.util.List;
import java.util.SplittableRandom;

/** An endless series of inputs that a server would accept, made by filling their rounded lanes. */
final class InputGenerator<I> {
  private static final int MAX_HOLD_TICKS = 90;
  private static final int MAX_SWEPT_BITS = 10;
  private static final int SMALL_VALUES = 9;
  private static final double[] NOTABLE = {1, 0.5, 0, 180, 360, 1e6, Float.MIN_VALUE};

  private final RecordType<I> type;
  private final List<LaneInfo> lanes;
  private final int[] pressLanes;
  private final SplittableRandom random;
  private final long[] held;
  private final int sweepLength;
  private I last;
  private int count;
  private int holdTicks;
  private double pressChance;

  InputGenerator(RecordType<I> type, long seed) {
    this.type = type;
    lanes = type.lanes(Precision.ROUNDED);
    pressLanes = type.pressLanes();
    random = new SplittableRandom(seed);
    held = new long[lanes.size()];
    sweepLength =
        1
            << lanes.stream()
                .filter(InputGenerator::isSwept)
                .mapToInt(LaneInfo::bits)
                .max()
                .orElse(0);
    last = type.unpack(Precision.ROUNDED, held);
  }

  I next() {
    if (count < sweepLength) {
      // The blank input comes first, and then every constant of every enum.
      fill(count == 0 ? 0 : 1);
      for (int lane = 0; lane < held.length; lane++) {
        held[lane] = isSwept(lanes.get(lane)) ? wrap(lanes.get(lane), count) : held[lane];
      }
      count++;
    } else {
      if (holdTicks-- == 0) {
        beginStretch();
      }
      for (int lane : pressLanes) {
        held[lane] = random.nextDouble() < pressChance ? -1 : 0;
      }
    }
    I input = type.tryUnpack(Precision.ROUNDED, held);
    if (input != null) {
      last = input;
    } else {
      // The record's constructor refused it, so a server would drop it too. Start again from zeros,
      // which every input accepts.
      fill(0);
      holdTicks = 0;
    }
    return last;
  }

  private void beginStretch() {
    holdTicks = random.nextInt(random.nextInt(4) == 0 ? MAX_HOLD_TICKS : 4);
    pressChance = new double[] {0, 0.05, 0.3, 1}[random.nextInt(4)];
    switch (random.nextInt(8)) {
      case 0 -> fill(0);
      case 1, 2, 3 -> fill(1);
      case 4 -> fill(0.3);
      default -> {
        for (int lane = 0; lane < held.length; lane++) {
          held[lane] = random.nextInt(held.length) == 0 ? pick(lanes.get(lane)) : held[lane];
        }
      }
    }
  }

  private void fill(double share) {
    for (int lane = 0; lane < held.length; lane++) {
      held[lane] = random.nextDouble() < share ? pick(lanes.get(lane)) : 0;
    }
  }

  private long pick(LaneInfo lane) {
    if (lane.floating()) {
      return pickFloating(lane);
    }
    long lowest = -1L << (lane.bits() - 1);
    // A lane beyond a limit stands for the limit. Small values are lengths and entity ids.
    return wrap(
        lane,
        switch (isSwept(lane) ? -1 : random.nextInt(8)) {
          case 0 -> 0;
          case 1 -> lowest;
          case 2 -> ~lowest;
          case 3, 4 -> random.nextInt(-1, SMALL_VALUES);
          default -> random.nextLong();
        });
  }

  private long pickFloating(LaneInfo lane) {
    boolean single = lane.bits() == Float.SIZE;
    double size =
        switch (random.nextInt(8)) {
          case 0 -> single ? Float.MAX_VALUE : Double.MAX_VALUE;
          case 1, 2, 3 -> NOTABLE[random.nextInt(NOTABLE.length)];
          case 4 -> 1000 * random.nextDouble();
          default -> random.nextDouble();
        };
    double value = random.nextBoolean() ? size : -size;
    return single ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
  }

  /** Sign-extends the bits of a value that fit a lane. */
  private static long wrap(LaneInfo lane, long value) {
    return value << (Long.SIZE - lane.bits()) >> (Long.SIZE - lane.bits());
  }

  /** Says whether a lane is a boolean or an enum, with few enough values to try them all. */
  private static boolean isSwept(LaneInfo lane) {
    return lane.symbol() && lane.bits() <= MAX_SWEPT_BITS;
  }
}
