package dev.netcode.testkit.network;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.jspecify.annotations.Nullable;

/**
 * The header of a delay trace, which also settles the separator.
 *
 * @param line counted from one
 */
record DelayHeader(int line, char separator, List<String> names) {
  private static final String SEND = "sendms";
  private static final String DELAY = "delayms";
  private static final int SEARCHED_LINES = 100;

  /** Returns null if no line near the top mentions either column. */
  static @Nullable DelayHeader find(TraceFile file) throws IOException {
    int mention = 0;
    for (int line = 1; line <= Math.min(SEARCHED_LINES, file.lines().size()); line++) {
      String text = file.lines().get(line - 1);
      if (!plain(text).contains(SEND) && !plain(text).contains(DELAY)) {
        continue;
      }
      mention = line;
      for (char separator : ",;\t|".toCharArray()) {
        List<String> names = names(text, separator);
        if (names.contains(SEND) && names.contains(DELAY)) {
          if (names.stream().filter(name -> name.equals(SEND) || name.equals(DELAY)).count() > 2) {
            throw file.error(line, "send_ms or delay_ms heads two columns; rename one");
          }
          return new DelayHeader(line, separator, names);
        }
      }
    }
    if (mention > 0) {
      throw file.error(
          mention,
          "the header needs both send_ms and delay_ms, parted by a comma, semicolon or tab");
    }
    return null;
  }

  int sendColumn() {
    return names.indexOf(SEND);
  }

  int delayColumn() {
    return names.indexOf(DELAY);
  }

  CSVFormat format() {
    return format(separator);
  }

  private static CSVFormat format(char separator) {
    return CSVFormat.DEFAULT
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(true)
        .get();
  }

  private static List<String> names(String text, char separator) throws IOException {
    // NumPy and gnuplot write the header as a comment.
    try (CSVParser parser = CSVParser.parse(text.replaceFirst("^#+", ""), format(separator))) {
      return parser.stream().flatMap(row -> row.stream()).map(DelayHeader::plain).toList();
    } catch (UncheckedIOException quotesDoNotFitThisSeparator) {
      return List.of();
    }
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
  }
}
