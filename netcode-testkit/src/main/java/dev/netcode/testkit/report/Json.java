package dev.netcode.testkit.report;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;

/** Keeps the page's numbers and texts short. */
final class Json {
  static final int MAX_LENGTH = 200;

  private Json() {}

  /** Returns null for what is not finite, which the charts show as a gap. */
  static JsonElement number(float value) {
    if (!Float.isFinite(value)) {
      return JsonNull.INSTANCE;
    }
    int whole = (int) value;
    return whole == value ? new JsonPrimitive(whole) : new JsonPrimitive(value);
  }

  static String text(String text) {
    return text(text, MAX_LENGTH);
  }

  static String text(String text, int maxLength) {
    return text.length() <= maxLength ? text : text.substring(0, maxLength) + "…";
  }
}
