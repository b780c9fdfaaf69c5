package dev.netcode.testkit.report;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Keeps the page's numbers and texts short. */
final class Json {
  static final int MAX_LENGTH = 200;

  // Up to here a float, which prints shorter than a double, is right to a thousandth.
  private static final double FLOAT_RANGE = 16_384;

  private Json() {}

  /** Returns null for what is not finite, which the charts show as a gap. */
  static JsonElement number(double value) {
    if (!Double.isFinite(value)) {
      return JsonNull.INSTANCE;
    }
    if (Math.abs(value) > FLOAT_RANGE) {
      return new JsonPrimitive(
          BigDecimal.valueOf(value).setScale(3, RoundingMode.HALF_EVEN).stripTrailingZeros());
    }
    float narrow = (float) value;
    int whole = (int) narrow;
    return whole == narrow ? new JsonPrimitive(whole) : new JsonPrimitive(narrow);
  }

  static String text(String text) {
    return text(text, MAX_LENGTH);
  }

  static String text(String text, int maxLength) {
    return text.length() <= maxLength ? text : text.substring(0, maxLength) + "…";
  }
}
