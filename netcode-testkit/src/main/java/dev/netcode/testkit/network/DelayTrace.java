package dev.netcode.testkit.network;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Recorded delays, one for each packet. A sample is in force from its send time until the next
 * one's, and the last for the median gap between samples; then the trace loops. Immutable.
 */
public final class DelayTrace {
  static final long LOST = -1;

  private static final String SEND = "send_ms";
  private static final String DELAY = "delay_ms";
  static final List<String> COLUMNS = List.of(SEND, DELAY);

  private static final String ADVICE = "give milliseconds, or an empty delay for a lost packet";
  private static final BigDecimal LONGEST_MILLIS =
      BigDecimal.valueOf(Quantities.LONGEST.toMillis());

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
   * other columns. Commas, semicolons, tabs or bars separate the cells, and decimals follow a point
   * or a comma. The text is UTF-8, or UTF-16 with a byte-order mark.
   *
   * @throws IOException if the file cannot be read or is wrong; it names the file, the line and the
   *     cause
   */
  public static DelayTrace read(Path path) throws IOException {
    TraceFile file = TraceFile.read(path);
    TableHeader header = TableHeader.find(file, COLUMNS);
    if (header == null) {
      throw file.error(
          1, "a delay trace starts with the header send_ms,delay_ms, and none was found");
    }
    return read(file, header);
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

  static DelayTrace read(TraceFile file, TableHeader header) throws IOException {
    Table table = new Table(file, header);
    if (IntStream.range(0, table.size()).allMatch(row -> table.text(row, DELAY).isEmpty())) {
      throw file.error(header.line(), "no row under this header has a delay");
    }
    long[] sendNanos = new long[table.size()];
    long[] delayNanos = new long[table.size()];
    BigDecimal first = table.number(0, SEND, ADVICE);
    BigDecimal previous = first;
    for (int row = 0; row < table.size(); row++) {
      BigDecimal send = table.number(row, SEND, ADVICE);
      if (send.compareTo(previous) < 0) {
        throw table.error(row, SEND, "is earlier than the row before; sort by send_ms");
      }
      previous = send;
      sendNanos[row] = nanos(table, row, "the time since the first row", send.subtract(first));
      delayNanos[row] =
          table.text(row, DELAY).isEmpty()
              ? DelayTrace.LOST
              : nanos(table, row, DELAY, table.number(row, DELAY, ADVICE));
    }
    return new DelayTrace(file.name(), sendNanos, delayNanos);
  }

  private static long nanos(Table table, int row, String name, BigDecimal millis)
      throws IOException {
    if (millis.signum() < 0) {
      throw table.error(row, name + " is negative; leave it empty for a lost packet");
    }
    if (millis.compareTo(LONGEST_MILLIS) > 0) {
      throw table.error(row, name + " is over 365 days; give milliseconds");
    }
    return millis.movePointRight(6).longValue();
  }
}
