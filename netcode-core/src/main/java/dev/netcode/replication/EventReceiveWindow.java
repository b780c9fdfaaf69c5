package dev.netcode.replication;

import java.util.Arrays;

/** Which numbers of one stream of events have arrived, and how many never will. */
final class EventReceiveWindow {
  private static final int CAPACITY = EventSendWindow.CAPACITY;

  private final long[] received = new long[CAPACITY / Long.SIZE];
  // Every number below this one has arrived, or was given up by the server.
  private long floor;
  private long missed;

  long missed() {
    return missed;
  }

  boolean hasAllBelow(long number) {
    return floor >= number;
  }

  /** Notes that the server will send nothing below a number again. */
  void startAt(long first) {
    if (first - floor >= CAPACITY) {
      missed += first - floor;
      for (long word : received) {
        missed -= Long.bitCount(word);
      }
      Arrays.fill(received, 0);
      floor = first;
    }
    for (; floor < first || has(floor); floor++) {
      missed += has(floor) ? 0 : 1;
      received[word(floor)] &= ~(1L << floor);
    }
  }

  /** Notes the arrival of a number within the server's window, and says whether it is new. */
  boolean arrive(long number) {
    if (number < floor || has(number)) {
      return false;
    }
    received[word(number)] |= 1L << number;
    startAt(floor);
    return true;
  }

  private boolean has(long number) {
    return (received[word(number)] >>> number & 1) != 0;
  }

  private static int word(long number) {
    return ((int) number & (CAPACITY - 1)) / Long.SIZE;
  }
}
