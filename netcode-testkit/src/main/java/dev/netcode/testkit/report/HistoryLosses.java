package dev.netcode.testkit.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.netcode.report.HistoryLoss;
import java.util.EnumMap;
import java.util.Map;

/** The largest loss of history for each reason, which thinning the corrections could drop. */
final class HistoryLosses {
  private final Map<HistoryLoss.Reason, HistoryLoss> largest =
      new EnumMap<>(HistoryLoss.Reason.class);

  static JsonObject toJson(HistoryLoss loss) {
    JsonObject json = new JsonObject();
    json.addProperty("reason", loss.reason().name());
    json.addProperty("ticks", loss.ticks());
    json.addProperty("historyTicks", loss.historyTicks());
    return json;
  }

  JsonArray toJson() {
    JsonArray json = new JsonArray();
    largest.values().forEach(loss -> json.add(toJson(loss)));
    return json;
  }

  void add(HistoryLoss loss) {
    largest.merge(
        loss.reason(),
        loss,
        (kept, next) -> Math.abs(next.ticks()) > Math.abs(kept.ticks()) ? next : kept);
  }
}
