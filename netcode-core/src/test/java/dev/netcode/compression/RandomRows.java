package dev.netcode.compression;

import dev.netcode.schema.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;

/** Makes up lanes, their histories and ages. */
final class RandomRows {
  private RandomRows() {}

  static List<Lane> lanes(Random random, int count) {
    List<Lane> lanes = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      Lane.Shape shape = List.of(Lane.Shape.values()).get(random.nextInt(3));
      boolean whole = shape == Lane.Shape.FLOATING || random.nextInt(4) == 0;
      int bits = whole ? 32 << random.nextInt(2) : 1 + random.nextInt(64);
      lanes.add(new Lane("lane" + index, bits, shape));
    }
    return lanes;
  }

  static int ages(Random random) {
    int ages = 0;
    int age = 0;
    int maxGap = 1 << random.nextInt(6);
    for (int left = random.nextInt(BaselineAges.DEPTH + 1);
        left > 0 && age < BaselineAges.MAX_AGE;
        left--) {
      age = Math.min(BaselineAges.MAX_AGE, age + 1 + random.nextInt(maxGap));
      ages = BaselineAges.append(ages, age);
    }
    return ages;
  }

  /** Returns a row for each snapshot, in which each lane behaves in a way of its own. */
  static long[] remote(Random random, List<Lane> lanes, int snapshots) {
    long[] remote = new long[snapshots * lanes.size()];
    for (int index = 0; index < lanes.size(); index++) {
      IntToLongFunction values = behaviour(random, lanes.get(index));
      for (int snapshot = 0; snapshot < snapshots; snapshot++) {
        remote[snapshot * lanes.size() + index] =
            lanes.get(index).wrap(values.applyAsLong(snapshot));
      }
    }
    return remote;
  }

  private static IntToLongFunction behaviour(Random random, Lane lane) {
    long start = random.nextLong();
    long speed = random.nextLong() >> random.nextInt(64);
    int noiseShift = random.nextInt(64);
    long top = 1L << (lane.bits() - 1);
    long[] extremes = {0, 1, -1, top, top - 1};
    return switch (random.nextInt(7)) {
      case 0 -> snapshot -> start;
      case 1 -> snapshot -> start * (snapshot / 90);
      case 2 -> snapshot -> start + speed * snapshot;
      case 3 -> snapshot -> start + speed * snapshot + (random.nextLong() >> noiseShift);
      case 4 -> snapshot -> extremes[random.nextInt(extremes.length)];
      case 5 -> snapshot -> random.nextLong() >> random.nextInt(64);
      default ->
          snapshot ->
              lane.bits() == 64
                  ? Double.doubleToRawLongBits(Math.sin(snapshot / 20.0))
                  : Float.floatToRawIntBits((float) Math.sin(snapshot / 20.0));
    };
  }
}
