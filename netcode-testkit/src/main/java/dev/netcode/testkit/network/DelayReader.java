package dev.netcode.testkit.network;

import static dev.netcode.testkit.network.TraceFile.quote;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Turns the rows under a {@link DelayHeader} into a trace. */
final class DelayReader {
  private static final BigDecimal LONGEST_MILLIS =
      BigDecimal.valueOf(Quantities.LONGEST.toMillis());
  private static final Pattern PADDING = Pattern.compile("^\\h+|\\h$|(?<=\\d)\\h?ms$");

  private final TraceFile file;
  private final DelayHeader header;
  private final List<Row> rows = new ArrayList<>();
  private @Nullable DecimalMark mark;

  private DelayReader(TraceFile file, DelayHeader header) {
    this.file = file;
    this.header = header;
  }

  static DelayTrace read(TraceFile file, DelayHeader header) throws IOException {
    DelayReader reader = new DelayReader(file, header);
    reader.readRows();
    return reader.toTrace();
  }

  private void readRows() throws IOException {
    String body =
        file.lines().stream()
            .skip(header.line())
            .map(text -> TraceFile.isComment(text) ? "" : text)
            .collect(Collectors.joining("\n"));
    long line = header.line();
    try (CSVParser parser = CSVParser.parse(body, header.format())) {
      for (CSVRecord cells : parser) {
        line = header.line() + parser.getCurrentLineNumber();
        if (cells.stream().skip(header.names().size()).anyMatch(cell -> !cell.isBlank())) {
          throw file.error(
              line, "the row has more cells than the header; quote any number that holds a comma");
        }
        if (!cells.stream().allMatch(String::isBlank)) {
          rows.add(
              new Row(line, cell(cells, header.sendColumn()), cell(cells, header.delayColumn())));
        }
      }
    } catch (UncheckedIOException badQuotes) {
      throw file.error(
          line + 1, "a quoted cell is not closed, or has text after its closing quote");
    }
  }

  private DelayTrace toTrace() throws IOException {
    if (rows.stream().allMatch(row -> row.delay.isEmpty())) {
      throw file.error(header.line(), "no row under this header has a delay");
    }
    mark =
        rows.stream()
            .flatMap(row -> Stream.of(row.send, row.delay))
            .map(DecimalMark::shownBy)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    long[] sendNanos = new long[rows.size()];
    long[] delayNanos = new long[rows.size()];
    BigDecimal first = number(rows.get(0), "send_ms", rows.get(0).send);
    BigDecimal previous = first;
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      BigDecimal send = number(row, "send_ms", row.send);
      if (send.compareTo(previous) < 0) {
        throw file.error(
            row.line,
            "send_ms " + quote(row.send) + " is earlier than the row before; sort by send_ms");
      }
      previous = send;
      sendNanos[i] = nanos(row, "the time since the first row", send.subtract(first));
      delayNanos[i] =
          row.delay.isEmpty()
              ? DelayTrace.LOST
              : nanos(row, "delay_ms", number(row, "delay_ms", row.delay));
    }
    return new DelayTrace(file.name(), sendNanos, delayNanos);
  }

  private BigDecimal number(Row row, String column, String text) throws IOException {
    BigDecimal number = (mark == null ? DecimalMark.POINT : mark).parse(text);
    if (number == null) {
      String cause =
          DecimalMark.shownBy(text) != null
              ? " has another decimal mark than the rows before; use one throughout"
              : " is not a number; give milliseconds, or an empty delay for a lost packet";
      throw file.error(row.line, column + " " + quote(text) + cause);
    }
    // Commas part the columns only where a point is the decimal mark.
    boolean pointIsInDoubt = text.contains(".") && header.separator() != ',';
    if (mark == null && (text.contains(",") || pointIsInDoubt)) {
      throw file.error(
          row.line,
          column
              + " "
              + quote(text)
              + " may hold decimals or thousands; drop the thousands separators, or add a decimal place");
    }
    return number;
  }

  private long nanos(Row row, String name, BigDecimal millis) throws IOException {
    if (millis.signum() < 0) {
      throw file.error(row.line, name + " is negative; leave it empty for a lost packet");
    }
    if (millis.compareTo(LONGEST_MILLIS) > 0) {
      throw file.error(row.line, name + " is over 365 days; give milliseconds");
    }
    return millis.movePointRight(6).longValue();
  }

  private static String cell(CSVRecord cells, int column) {
    return column < cells.size() ? PADDING.matcher(cells.get(column).strip()).replaceAll("") : "";
  }

  private record Row(long line, String send, String delay) {}
}
