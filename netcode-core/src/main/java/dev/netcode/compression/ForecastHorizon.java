package dev.netcode.compression;

/**
 * The factors for extrapolating from a row's baselines, and the group of models to use. They depend
 * only on the {@link BaselineAges}, so all lanes share them. Only {@link #set} writes the fields.
 */
final class ForecastHorizon {
  /** Groups 0, 1 and 2 are for that many baselines. With more, the group depends on their ages. */
  static final int FIRST_FULL_GROUP = 3;

  /** The factors have this many bits of fraction. */
  static final int FACTOR_BITS = 16;

  private static final int[] BAND_ENDS = {1, 2, 5, 11, BaselineAges.MAX_AGE};
  static final int GROUPS = FIRST_FULL_GROUP + 2 * BAND_ENDS.length;

  int count;
  int group;

  // Each factor turns the change between two baselines into a distance at the row's snapshot.
  long driftPerNewest;
  long bendPerNewest;
  long bendPerSecond;
  long olderBendPerSecond;
  long olderBendPerThird;

  private int ages;

  void set(int newAges) {
    if (newAges != ages) {
      ages = newAges;
      derive();
    }
  }

  private void derive() {
    count = BaselineAges.count(ages);
    int age0 = BaselineAges.get(ages, 0);
    int age1 = BaselineAges.get(ages, 1);
    int age2 = BaselineAges.get(ages, 2);
    int age3 = BaselineAges.get(ages, 3);
    driftPerNewest = ratio(age0, gap(age0, age1));
    bendPerNewest = ratio(age0 * age1, gap(age0, age2) * gap(age0, age1));
    bendPerSecond = ratio(age0 * age1, gap(age0, age2) * gap(age1, age2));
    olderBendPerSecond = ratio(age0 * age1, gap(age1, age3) * gap(age1, age2));
    olderBendPerThird = ratio(age0 * age1, gap(age1, age3) * gap(age2, age3));
    int band = 0;
    while (age0 > BAND_ENDS[band]) {
      band++;
    }
    group =
        count < FIRST_FULL_GROUP ? count : FIRST_FULL_GROUP + 2 * band + (age1 >= 2 * age0 ? 1 : 0);
  }

  private static int gap(int newer, int older) {
    return older == 0 ? 0 : older - newer;
  }

  /** Divides in fixed point, and gives zero where a baseline is missing. */
  private static long ratio(int numerator, int denominator) {
    return denominator == 0 ? 0 : ((numerator << FACTOR_BITS) + denominator / 2) / denominator;
  }
}
