package dev.netcode.testkit.network;

import static dev.netcode.testkit.network.TraceFile.quote;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A recorded capacity in Mahimahi's format: each line is a millisecond at which 1,500 bytes may
 * cross. Datagrams may share such a slot or span several, and what is not used is wasted. The trace
 * loops at its last time and holds no propagation delay. Immutable.
 */
public final class CapacityTrace {
  static final int SLOT_BYTES = 1_500;

  /** Matches the spaces, quotes and separators that a spreadsheet leaves around one column. */
  private static final String PADDING = "[\\h\",;]*+";

  private static final Pattern TIME = Pattern.compile("[\\h\"]*+(\\d{1,15})(?:\\.00?)?" + PADDING);
  private static final Pattern BLANK = Pattern.compile(PADDING);
  private static final Pattern TITLE = Pattern.compile("\\p{L}|^[-=_*]{3}");

  private final String name;
  private final long[] slotNanos;
  private final long durationNanos;

  /** Takes times that never fall and end after zero. */
  CapacityTrace(String name, long[] slotNanos) {
    this.name = name;
    this.slotNanos = slotNanos;
    durationNanos = slotNanos[slotNanos.length - 1];
  }

  /**
   * Reads a file of at most 32 MiB. Blank lines, a title and lines that start with "# " are
   * skipped.
   *
   * @throws IOException if the file cannot be read or is wrong; it names the file, the line and the
   *     cause
   */
  public static CapacityTrace read(Path path) throws IOException {
    return read(TraceFile.read(path));
  }

  /** Returns the time after which the trace loops. */
  public Duration duration() {
    return Duration.ofNanos(durationNanos);
  }

  /** Returns the capacity averaged over the whole trace. */
  public long meanBitsPerSecond() {
    return Math.round(8e9 * SLOT_BYTES * slotNanos.length / durationNanos);
  }

  @Override
  public String toString() {
    return "capacity of " + name + " (mean " + meanBitsPerSecond() / 1_000 + " kbit/s)";
  }

  /** Returns the number, counted across loops, of the first slot at or after a time. */
  long firstSlotFrom(long nowNanos) {
    // A loop's last slot coincides with the next loop's start, and belongs to the earlier loop.
    long loop = Math.max(0, nowNanos - 1) / durationNanos;
    return loop * slotNanos.length
        + SortedTimes.countBefore(slotNanos, nowNanos - loop * durationNanos);
  }

  long timeNanosOf(long slot) {
    return slot / slotNanos.length * durationNanos + slotNanos[(int) (slot % slotNanos.length)];
  }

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
