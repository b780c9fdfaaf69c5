package dev.netcode.compression;

/**
 * The factors for extrapolating from a row's baselines, and the group of models to use. They depend
 * only on the {@link BaselineAges}, so all lanes share them. Only {@link #set} writes the fields.
 */
final class ForecastHorizon {
  /** Groups 0, 1 and 2 are for that many baselines. With more, the group depends on their ages. */
  static final int FIRST_FULL_GROUP = 3;

  private static final int[] BAND_ENDS = {1, 2, 5, 11, BaselineAges.MAX_AGE};
  static final int GROUPS = FIRST_FULL_GROUP + 2 * BAND_ENDS.length;

  int count;
  int group;

  /** The newest baseline's age. */
  double newestAge;

  /** One over the gap between each two baselines, or zero where one is missing. */
  double perGap0;

  double perGap1;
  double perGap2;

  /** These turn a change of speed into the distance that it adds if the acceleration lasts. */
  double newerBend;

  double olderBend;

  /** The distance that a rounding error of one step in a baseline adds in that way. */
  double unitBend;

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
    newestAge = age0;
    perGap0 = perGap(age0, age1);
    perGap1 = perGap(age1, age2);
    perGap2 = perGap(age2, age3);
    newerBend = age0 * age1 * perGap(age0, age2);
    olderBend = age0 * age1 * perGap(age1, age3);
    unitBend = newerBend * perGap0;
    int band = 0;
    while (age0 > BAND_ENDS[band]) {
      band++;
    }
    group =
        count < FIRST_FULL_GROUP ? count : FIRST_FULL_GROUP + 2 * band + (age1 >= 2 * age0 ? 1 : 0);
  }

  private static double perGap(int newer, int older) {
    return older == 0 ? 0 : 1.0 / (older - newer);
  }
}
