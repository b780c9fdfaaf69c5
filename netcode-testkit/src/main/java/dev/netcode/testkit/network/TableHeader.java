package dev.netcode.testkit.network;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.jspecify.annotations.Nullable;

/**
 * The header of a table, which also determines the separator.
 *
 * @param line counted from one
 * @param columns the columns that the caller wants
 * @param names the file's columns, reduced to lower-case letters and digits
 */
record TableHeader(int line, char separator, List<String> columns, List<String> names) {
  private static final int SEARCHED_LINES = 100;

  /** Returns null if no line near the top mentions any of the columns. */
  static @Nullable TableHeader find(TraceFile file, List<String> columns) throws IOException {
    List<String> wanted = columns.stream().map(TableHeader::plain).toList();
    int likeliestLine = 0;
    long mostMentions = 1;
    for (int line = 1; line <= Math.min(SEARCHED_LINES, file.lines().size()); line++) {
      String text = file.lines().get(line - 1);
      long mentions = wanted.stream().filter(plain(text)::contains).count();
      if (mentions < mostMentions) {
        continue;
      }
      likeliestLine = line;
      mostMentions = mentions;
      for (char separator : ",;\t|".toCharArray()) {
        List<String> names = names(text, separator);
        if (names.containsAll(wanted)) {
          if (wanted.stream().anyMatch(name -> Collections.frequency(names, name) > 1)) {
            throw file.error(line, listed(columns, "or") + " heads two columns; rename one");
          }
          return new TableHeader(line, separator, columns, names);
        }
      }
    }
    if (likeliestLine > 0) {
      throw file.error(likeliestLine, requirement(columns));
    }
    return null;
  }

  static String requirement(List<String> columns) {
    return "the header needs %s%s, parted by a comma, semicolon or tab"
        .formatted(columns.size() == 2 ? "both " : "", listed(columns, "and"));
  }

  int indexOf(String column) {
    return names.indexOf(plain(column));
  }

  CSVFormat format() {
    return format(separator);
  }

  private static String listed(List<String> columns, String conjunction) {
    return String.join(", ", columns).replaceFirst(", ([^,]*)$", " " + conjunction + " $1");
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
      return parser.stream().flatMap(row -> row.stream()).map(TableHeader::plain).toList();
    } catch (UncheckedIOException quotesDoNotFitThisSeparator) {
      return List.of();
    }
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
  }
}
