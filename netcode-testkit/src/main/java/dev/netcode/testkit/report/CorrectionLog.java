package dev.netcode.testkit.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.netcode.bridge.WorldPoint;
import dev.netcode.report.Correction;
import dev.netcode.report.HistoryLoss;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The corrections of one cause. It counts them all. When there are too many to keep, it keeps the
 * largest of each run of neighbours, so that the worst survives and the whole match is covered.
 */
final class CorrectionLog {
  private static final int MAX_ENTRIES = 1024;
  private static final int MAX_FIELDS = 16;

  private List<Entry> entries = new ArrayList<>();
  private long countPerEntry = 1;
  private long count;
  private double totalDistance;

  void add(Entry entry) {
    totalDistance += entry.correction().distance();
    if (count++ % countPerEntry != 0) {
      mergeIntoLast(entries, entry);
      return;
    }
    if (entries.size() == MAX_ENTRIES) {
      entries = merged(2);
      countPerEntry *= 2;
    }
    entries.add(entry);
  }

  JsonObject toJson(int maxEntries) {
    JsonArray kept = new JsonArray();
    merged(Math.max(1, (entries.size() + maxEntries - 1) / maxEntries))
        .forEach(entry -> kept.add(entry.toJson()));
    JsonObject json = new JsonObject();
    json.addProperty("count", count);
    json.add("totalDistance", Json.number((float) totalDistance));
    json.add("kept", kept);
    return json;
  }

  private List<Entry> merged(int group) {
    List<Entry> result = new ArrayList<>();
    for (int index = 0; index < entries.size(); index++) {
      if (index % group == 0) {
        result.add(entries.get(index));
      } else {
        mergeIntoLast(result, entries.get(index));
      }
    }
    return result;
  }

  private static void mergeIntoLast(List<Entry> list, Entry entry) {
    int last = list.size() - 1;
    if (entry.correction().distance() > list.get(last).correction().distance()) {
      list.set(last, entry);
    }
  }

  /**
   * A correction, and where and when it showed.
   *
   * @param tick the server's tick at which the fields were compared
   * @param position where the entity was predicted afterwards, if it was there and has a position
   * @param loss why there was no history to replay, if there was none
   * @param reset whether the history was cleared in this very tick
   */
  record Entry(
      float seconds,
      long tick,
      String kind,
      @Nullable WorldPoint position,
      Correction correction,
      @Nullable HistoryLoss loss,
      boolean reset) {
    JsonObject toJson() {
      JsonArray fields = new JsonArray();
      correction.fields().stream().limit(MAX_FIELDS).forEach(field -> fields.add(toJson(field)));
      JsonObject json = new JsonObject();
      json.add("seconds", Json.number(seconds));
      json.addProperty("tick", Long.toString(tick));
      json.addProperty("entity", kind + " " + correction.entity().value());
      json.add("distance", Json.number((float) correction.distance()));
      json.add("fields", fields);
      json.addProperty("moreFields", correction.fields().size() - fields.size());
      if (loss != null) {
        json.add("loss", HistoryLosses.toJson(loss));
        json.addProperty("reset", reset);
      }
      if (position != null) {
        JsonArray at = new JsonArray();
        at.add(Json.number(position.x()));
        at.add(Json.number(position.y()));
        at.add(Json.number(position.z()));
        json.add("at", at);
      }
      return json;
    }

    private static JsonArray toJson(Correction.Field field) {
      JsonArray json = new JsonArray();
      json.add(Json.text(field.name()));
      json.add(text(field.predicted()));
      json.add(text(field.actual()));
      return json;
    }

    private static String text(Object value) {
      return Json.text(
          value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value));
    }
  }
}
