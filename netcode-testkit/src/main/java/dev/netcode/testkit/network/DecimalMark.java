package dev.netcode.testkit.network;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Whether a point or a comma starts the decimals of a number. Only the rest of a file can tell
 * which one 1,234 follows.
 */
enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  private static final int MAX_LENGTH = 40;

  private final char mark;
  private final Pattern number;
  private final Pattern grouping;

  DecimalMark(char mark, char thousands) {
    this.mark = mark;
    String group = "[" + thousands + "'\u2019\\h]";
    String whole = "(?:\\d+|[1-9]\\d{0,2}(?:" + group + "\\d{3})+)";
    this.grouping = Pattern.compile(group);
    this.number =
        Pattern.compile(
            "[-+]?(?:%1$s(?:[%2$s]\\d*)?|[%2$s]\\d+)(?:[eE][-+]?\\d{1,2})?".formatted(whole, mark));
  }

  /** Returns the number, or null if the text is not a number with this mark. */
  @Nullable BigDecimal parse(String text) {
    if (text.length() > MAX_LENGTH || !number.matcher(text).matches()) {
      return null;
    }
    return new BigDecimal(grouping.matcher(text).replaceAll("").replace(mark, '.'));
  }

  /** Returns the only way in which the text is a number, or null if both or neither fit. */
  static @Nullable DecimalMark shownBy(String text) {
    boolean point = POINT.parse(text) != null;
    if (point == (COMMA.parse(text) != null)) {
      return null;
    }
    return point ? POINT : COMMA;
  }
}
