package dev.netcode.testkit.network;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Recorded delays, one for each packet. A sample is in force from its send time until the next
 * one's, and the last for the median gap between samples; then the trace loops. Immutable.
 */
public final class DelayTrace {
  static final long LOST = -1;

  private final String name;
  private final long[] sendNanos;
  private final long[] delayNanos;
  private final long durationNanos;
  private final long medianDelayNanos;

  /**
   * Takes send times that start at zero and never fall, and at least one delay that is not lost.
   */
  DelayTrace(String name, long[] sendNanos, long[] delayNanos) {
    this.name = name;
    this.sendNanos = sendNanos;
    this.delayNanos = delayNanos;
    long[] gaps =
        IntStream.range(1, sendNanos.length)
            .mapToLong(i -> sendNanos[i] - sendNanos[i - 1])
            .filter(gap -> gap > 0)
            .toArray();
    durationNanos = sendNanos[sendNanos.length - 1] + (gaps.length == 0 ? 1_000_000 : median(gaps));
    medianDelayNanos = median(Arrays.stream(delayNanos).filter(delay -> delay != LOST).toArray());
  }

  /**
   * Reads a CSV file of at most 32 MiB with the columns {@code send_ms} and {@code delay_ms}, in
   * order of sending. An empty delay is a lost packet.
   *
   * <p>The header may stand anywhere in the first 100 lines, in any letter case and order, beside
   * other columns. Commas, semicolons, tabs or bars part the cells, and decimals follow a point or
   * a comma. The text is UTF-8, or UTF-16 with a byte-order mark.
   *
   * @throws IOException if the file cannot be read or is wrong; it names the file, the line and the
   *     cause
   */
  public static DelayTrace read(Path path) throws IOException {
    TraceFile file = TraceFile.read(path);
    TableHeader header = TableHeader.find(file, DelayReader.COLUMNS);
    if (header == null) {
      throw file.error(
          1, "a delay trace starts with the header send_ms,delay_ms, and none was found");
    }
    return DelayReader.read(file, header);
  }

  /** Returns the time after which the trace loops. */
  public Duration duration() {
    return Duration.ofNanos(durationNanos);
  }

  /** Returns the median delay of the packets that arrived. */
  public Duration medianDelay() {
    return Duration.ofNanos(medianDelayNanos);
  }

  @Override
  public String toString() {
    return "delays of " + name + " (median " + Quantities.millis(medianDelayNanos) + ")";
  }

  /** Returns the delay in force, or {@link #LOST}. */
  long delayNanosAt(long nowNanos) {
    return delayNanos[SortedTimes.countBefore(sendNanos, nowNanos % durationNanos + 1) - 1];
  }

  DelayTrace halved() {
    long[] halves =
        Arrays.stream(delayNanos).map(delay -> delay == LOST ? LOST : delay / 2).toArray();
    return new DelayTrace(name + ", halved", sendNanos, halves);
  }

  private static long median(long[] values) {
    Arrays.sort(values);
    return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
  }
}
