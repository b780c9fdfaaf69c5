package dev.netcode.testkit.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** Claims that held or failed. Beyond a bound they are only counted, failures apart from passes. */
final class Verdicts {
  private static final int MAX_OF_EACH = 24;
  private static final int MAX_DETAIL_LENGTH = 2000;

  private final List<JsonObject> kept = new ArrayList<>();
  private long held;
  private long failed;

  static JsonObject toJson(String claim, boolean holds, String detail) {
    JsonObject json = new JsonObject();
    json.addProperty("claim", Json.text(claim));
    json.addProperty("holds", holds);
    json.addProperty("detail", Json.text(detail, holds ? Json.MAX_LENGTH : MAX_DETAIL_LENGTH));
    return json;
  }

  JsonArray toJson() {
    JsonArray json = new JsonArray();
    kept.forEach(json::add);
    if (failed > MAX_OF_EACH) {
      json.add(toJson((failed - MAX_OF_EACH) + " more failed", false, ""));
    }
    if (held > MAX_OF_EACH) {
      json.add(toJson((held - MAX_OF_EACH) + " more held", true, ""));
    }
    return json;
  }

  void add(String claim, boolean holds, String detail) {
    long count = holds ? ++held : ++failed;
    if (count <= MAX_OF_EACH) {
      kept.add(toJson(claim, holds, detail));
    }
  }
}
