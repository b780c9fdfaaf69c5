package dev.netcode.testkit.network;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** Turns a table of send times and delays into a trace. */
final class DelayReader {
  private static final String SEND = "send_ms";
  private static final String DELAY = "delay_ms";
  static final List<String> COLUMNS = List.of(SEND, DELAY);

  private static final String ADVICE = "give milliseconds, or an empty delay for a lost packet";
  private static final BigDecimal LONGEST_MILLIS =
      BigDecimal.valueOf(Quantities.LONGEST.toMillis());

  private DelayReader() {}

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
