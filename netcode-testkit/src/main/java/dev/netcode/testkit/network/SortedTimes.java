package dev.netcode.testkit.network;

/** Searches times that may repeat, where the JDK's binary search returns any one of the equals. */
final class SortedTimes {
  private SortedTimes() {}

  static int countBefore(long[] times, long limit) {
    int low = 0;
    int high = times.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (times[middle] < limit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
