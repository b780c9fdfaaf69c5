package dev.netcode.testkit.report;

import com.google.gson.JsonObject;
import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.WorldPoint;
import dev.netcode.client.ClientStats;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Samples one client after each frame in which it plays. */
final class ClientRecorder {
  private static final int ROWS_PER_CORRECTION = 12;
  private static final int MAX_USES = 400;

  private final Match<?> match;
  private final MatchClient<?> client;
  private final GameModel<?> model;
  private final double tickMillis;
  private final FrameSeries timeline = new FrameSeries();
  private final CloseUps closeUps = new CloseUps();
  private final Map<Cause, CorrectionLog> corrections = new EnumMap<>(Cause.class);
  private final HistoryLosses historyLosses = new HistoryLosses();
  private final double[] row = new double[FrameSeries.WIDTH];
  private @Nullable Player player;
  private float correction = -1;
  private float snapshotAgeTicks = Float.NaN;
  private int replayedTicks;
  private long lateInputs;
  private long resets;

  ClientRecorder(Match<?> match, MatchClient<?> client, Game<?> game) {
    this.match = match;
    this.client = client;
    model = new GameModel<>(game);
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
      EntityView<?> entity = findView(type -> client.game().find(each.entity(), type));
      corrections
          .computeIfAbsent(each.cause(), cause -> new CorrectionLog())
          .add(
              new CorrectionLog.Entry(
                  seconds(),
                  report.serverTick(),
                  entity == null ? "Entity" : entity.simulated().getClass().getSimpleName(),
                  entity == null ? null : positionOf(entity.simulated()),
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
    EntityView<?> controlled = findView(type -> game.controlled(type));
    if (controlled != null) {
      put(Column.PREDICTED_X, positionOf(controlled.simulated()));
      put(Column.AUTHORITATIVE_X, positionOf(controlled.authoritative()));
      put(Column.DRAWN_X, positionOf(controlled.rendered()));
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

  private @Nullable EntityView<?> findView(Function<Class<?>, @Nullable EntityView<?>> ofKind) {
    EntityView<?> found = null;
    for (EntityType<?> kind : model.kinds()) {
      found = found != null ? found : ofKind.apply(kind.type());
    }
    return found;
  }

  private @Nullable WorldPoint positionOf(Object state) {
    EntityType<?> kind = model.kindOf(state);
    return kind.hasPosition() ? kind.position(state) : null;
  }

  private void put(Column first, @Nullable WorldPoint position) {
    if (position == null) {
      return;
    }
    row[first.index()] = position.x();
    row[first.index() + 1] = position.y();
    row[first.index() + 2] = position.z();
  }

  private float seconds() {
    return (float) (Math.rint((double) match.nowNanos() / 1e5) / 1e4);
  }
}
