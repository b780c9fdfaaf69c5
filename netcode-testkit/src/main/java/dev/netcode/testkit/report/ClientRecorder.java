package dev.netcode.testkit.report;

import com.google.gson.JsonObject;
import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.client.ClientStats;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.report.Correction;
import dev.netcode.report.Correction.Cause;
import dev.netcode.report.HistoryLoss;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.server.Player;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Samples one client after each frame in which it plays. */
final class ClientRecorder {
  private static final int ROWS_PER_CORRECTION = 12;
  private static final int MAX_USES = 400;

  private final Match<?> match;
  private final MatchClient<?> client;
  private final List<EntityType<?>> kinds;
  private final double tickMillis;
  private final FrameSeries timeline = new FrameSeries();
  private final CloseUps closeUps = new CloseUps();
  private final Map<Cause, CorrectionLog> corrections = new EnumMap<>(Cause.class);
  private final HistoryLosses historyLosses = new HistoryLosses();
  private final float[] row = new float[FrameSeries.WIDTH];
  private @Nullable Player player;
  private float correction = -1;
  private float snapshotAgeTicks = Float.NaN;
  private int replayedTicks;
  private long lateInputs;
  private long resets;

  ClientRecorder(Match<?> match, MatchClient<?> client, Game<?> game) {
    this.match = match;
    this.client = client;
    kinds = new GameModel<>(game).kinds();
    tickMillis = 1000.0 / game.tickRate();
  }

  void ticked(TickReport report) {
    replayedTicks += report.replayed();
    if (report.outcome() != Outcome.NONE) {
      snapshotAgeTicks = (float) (report.inputTick() - report.serverTick());
    }
    HistoryLoss loss = report.historyLoss();
    if (loss != null) {
      historyLosses.add(loss);
    }
    for (Correction each : report.corrections()) {
      correction = Math.max(correction, (float) each.distance());
      closeUps.corrected(each);
      ObservedView<?> entity = ObservedView.of(client.game(), kinds, each.entity());
      corrections
          .computeIfAbsent(each.cause(), cause -> new CorrectionLog())
          .add(
              new CorrectionLog.Entry(
                  seconds(),
                  report.serverTick(),
                  entity == null ? "Entity" : entity.kind().type().getSimpleName(),
                  entity == null || !entity.hasPosition() ? null : entity.predicted(),
                  each,
                  loss,
                  report.outcome() == Outcome.RESET));
    }
  }

  void frameEnded() {
    GameClient<?> game = client.game();
    ConnectionState state = game.state();
    if (state == ConnectionState.CONNECTING || state == ConnectionState.CLOSED) {
      return;
    }
    Arrays.fill(row, Float.NaN);
    row[Column.SECONDS.index()] = seconds();
    row[Column.CORRECTION.index()] = correction;
    row[Column.SNAPSHOT_AGE_TICKS.index()] = snapshotAgeTicks;
    put(Column.REPLAYED_TICKS, replayedTicks);
    correction = -1;
    replayedTicks = 0;
    sampleLink(game);
    ObservedView<?> controlled = ObservedView.ofControlled(game, kinds);
    if (controlled != null && controlled.hasPosition()) {
      put(Column.PREDICTED_X, controlled.predicted());
      put(Column.AUTHORITATIVE_X, controlled.authoritative());
      put(Column.DRAWN_X, controlled.drawn());
    }
    timeline.add(row);
    closeUps.add(row);
  }

  JsonObject toJson(int maxRows) {
    GameClient<?> game = client.game();
    JsonObject causes = new JsonObject();
    int maxCorrections = Math.max(1, maxRows / ROWS_PER_CORRECTION);
    corrections.forEach((cause, log) -> causes.add(cause.name(), log.toJson(maxCorrections)));
    JsonObject json = new JsonObject();
    json.addProperty("name", client.toString());
    json.add("timeline", timeline.toJson(maxRows));
    json.add("closeUps", closeUps.toJson(maxRows));
    json.add("causes", causes);
    json.add("historyLosses", historyLosses.toJson());
    json.add("bytes", bytesToJson(game.bytesByUse(), Math.min(MAX_USES, maxRows)));
    json.addProperty("bytesSent", game.stats().bytesSent());
    json.addProperty("lateInputs", lateInputs);
    json.addProperty("resets", resets);
    Disconnect disconnect = game.disconnect();
    if (disconnect != null && disconnect.reason() != Disconnect.Reason.LEFT) {
      json.addProperty("disconnect", disconnect.toString());
    }
    return json;
  }

  private static JsonObject bytesToJson(Map<String, Double> bytesByUse, int maxUses) {
    // A row for each element of a long text or list would bury the other fields.
    Map<String, Double> merged = new LinkedHashMap<>();
    bytesByUse.forEach(
        (use, bytes) -> merged.merge(use.replaceAll("\\[\\d+]", "[]"), bytes, Double::sum));
    List<Map.Entry<String, Double>> uses =
        merged.entrySet().stream()
            .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
            .toList();
    JsonObject json = new JsonObject();
    uses.stream()
        .limit(maxUses)
        .forEach(use -> json.addProperty(use.getKey(), Math.round(use.getValue())));
    double rest = uses.stream().skip(maxUses).mapToDouble(Map.Entry::getValue).sum();
    json.addProperty("(smaller fields together)", Math.round(rest));
    return json;
  }

  private void sampleLink(GameClient<?> game) {
    ClientStats stats = game.stats();
    double leadMillis = (double) (game.tick() - match.world().tick()) * tickMillis;
    put(Column.ROUND_TRIP_MILLIS, stats.roundTripMillis());
    put(Column.LOSS_DOWN_PERCENT, 100 * stats.loss());
    put(Column.LEAD_MILLIS, leadMillis);
    put(Column.LOWEST_LEAD_MILLIS, leadMillis);
    put(Column.MARGIN_MILLIS, stats.leadMillis());
    put(Column.LATE_INPUTS, (double) (stats.lateInputs() - lateInputs));
    put(Column.RESETS, (double) (stats.resets() - resets));
    lateInputs = stats.lateInputs();
    resets = stats.resets();
    if (player == null) {
      player =
          match.world().players().stream()
              .filter(each -> each.id() == game.playerId())
              .findFirst()
              .orElse(null);
    }
    if (player != null) {
      put(Column.LOSS_UP_PERCENT, 100 * player.stats().loss());
    }
  }

  private void put(Column column, double value) {
    row[column.index()] = (float) (Math.rint(value * 10) / 10);
  }

  private void put(Column first, Vec3 position) {
    row[first.index()] = position.x();
    row[first.index() + 1] = position.y();
    row[first.index() + 2] = position.z();
  }

  private float seconds() {
    return (float) (Math.rint((double) match.nowNanos() / 1e5) / 1e4);
  }
}
