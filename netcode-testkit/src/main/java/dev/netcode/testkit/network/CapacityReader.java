package dev.netcode.testkit.network;

import static dev.netcode.testkit.network.TraceFile.quote;

import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns lines of one whole millisecond each into a trace. */
final class CapacityReader {
  /** What a spreadsheet leaves around a single column. */
  private static final String PADDING = "[\\h\",;]*+";

  private static final Pattern TIME = Pattern.compile("[\\h\"]*+(\\d{1,15})(?:\\.00?)?" + PADDING);
  private static final Pattern BLANK = Pattern.compile(PADDING);
  private static final Pattern TITLE = Pattern.compile("\\p{L}|^[-=_*]{3}");

  private CapacityReader() {}

  static CapacityTrace read(TraceFile file) throws IOException {
    long[] slotNanos = new long[file.lines().size()];
    int count = 0;
    int line = 0;
    for (String text : file.lines()) {
      line++;
      Matcher time = TIME.matcher(text);
      if (!time.matches()) {
        boolean isTitle = count == 0 && TITLE.matcher(text).find();
        if (BLANK.matcher(text).matches() || TraceFile.isComment(text) || isTitle) {
          continue;
        }
        throw file.error(
            line,
            quote(text)
                + " is not one whole millisecond, as a capacity trace needs;"
                + " a delay trace needs the header send_ms,delay_ms");
      }
      long millis = Long.parseLong(time.group(1));
      if (millis > Quantities.LONGEST.toMillis()) {
        throw file.error(line, millis + " is over 365 days; count from the start of the trace");
      }
      slotNanos[count] = millis * 1_000_000;
      if (count > 0 && slotNanos[count] < slotNanos[count - 1]) {
        throw file.error(
            line,
            millis + " is earlier than the line before; the times of a capacity trace never fall");
      }
      count++;
    }
    if (count == 0 || slotNanos[count - 1] == 0) {
      throw file.error(
          "no time after zero was found; give one millisecond a line, or the header send_ms,delay_ms");
    }
    return new CapacityTrace(file.name(), Arrays.copyOf(slotNanos, count));
  }
}
