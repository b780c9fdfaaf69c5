package dev.netcode.testkit.network;

import static dev.netcode.testkit.network.TraceFile.quote;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of a recording in CSV, as spreadsheets and scripts save it: with any usual separator
 * and decimal mark, titles, comments and empty rows. Rows count from zero.
 */
public final class Table {
  private static final Pattern PADDING = Pattern.compile("^\\h+|\\h$|(?<=\\d)\\h?ms$");

  private final TraceFile file;
  private final TableHeader header;
  private final List<Row> rows = new ArrayList<>();
  private final @Nullable DecimalMark mark;

  Table(TraceFile file, TableHeader header) throws IOException {
    this.file = file;
    this.header = header;
    readRows();
    mark =
        rows.stream()
            .flatMap(row -> row.cells.stream())
            .filter(text -> text.contains(".") || text.contains(","))
            .map(DecimalMark::shownBy)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
  }

  /**
   * Reads a file of up to 32 MiB, which is unpacked if its name ends in {@code .gz}. Columns are
   * found by their letters and digits, in any case and order.
   *
   * @throws IOException naming the file, the line and the cause
   */
  public static Table read(Path path, List<String> columns) throws IOException {
    TraceFile file = TraceFile.read(path);
    TableHeader header = TableHeader.find(file, List.copyOf(columns));
    if (header == null) {
      throw file.error(TableHeader.requirement(columns));
    }
    return new Table(file, header);
  }

  /** Returns the number of rows that are not empty. */
  public int size() {
    return rows.size();
  }

  /** Returns a cell without its padding. */
  public String text(int row, String column) {
    return rows.get(row).cells.get(header.columns().indexOf(column));
  }

  /**
   * Returns a cell as a number.
   *
   * @param advice ends the message if it is not a number, as in "give metres"
   * @throws IOException if it is not a number, or is ambiguous, as 1,234 can be
   */
  public BigDecimal number(int row, String column, String advice) throws IOException {
    String text = text(row, column);
    BigDecimal number = (mark == null ? DecimalMark.POINT : mark).parse(text);
    if (number == null) {
      throw error(
          row,
          column,
          DecimalMark.shownBy(text) != null
              ? "has another decimal mark than the rows before; use one throughout"
              : "is not a number; " + advice);
    }
    // A file whose separator is the comma uses the point as its decimal mark.
    boolean pointIsInDoubt = text.contains(".") && header.separator() != ',';
    if (mark == null && (text.contains(",") || pointIsInDoubt)) {
      throw error(
          row,
          column,
          "may hold decimals or thousands; drop the thousands separators, or add a decimal place");
    }
    return number;
  }

  /** Returns an exception that names the file and the line, and quotes a cell before the cause. */
  public IOException error(int row, String column, String cause) {
    return error(row, column + " " + quote(text(row, column)) + " " + cause);
  }

  IOException error(int row, String cause) {
    return file.error(rows.get(row).line, cause);
  }

  private void readRows() throws IOException {
    String body =
        file.lines().stream()
            .skip(header.line())
            .map(text -> TraceFile.isComment(text) ? "" : text)
            .collect(Collectors.joining("\n"));
    int[] wanted = header.columns().stream().mapToInt(header::indexOf).toArray();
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
              new Row(line, Arrays.stream(wanted).mapToObj(index -> cell(cells, index)).toList()));
        }
      }
    } catch (UncheckedIOException badQuotes) {
      throw file.error(
          line + 1, "a quoted cell is not closed, or has text after its closing quote");
    }
  }

  private static String cell(CSVRecord cells, int column) {
    return column < cells.size() ? PADDING.matcher(cells.get(column).strip()).replaceAll("") : "";
  }

  private record Row(long line, List<String> cells) {}
}
