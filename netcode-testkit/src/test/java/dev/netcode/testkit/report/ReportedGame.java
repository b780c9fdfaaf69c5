package dev.netcode.testkit.report;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.netcode.field.Axis;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Bot;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;

/** A small game whose runners weave about. */
final class ReportedGame {
  static final Route ROUTE = Route.roundTrip(Duration.ofMillis(100));
  static final Bot<Push> WEAVE =
      (view, seconds) ->
          new Push((float) StrictMath.cos(seconds * 0.9), (float) StrictMath.sin(seconds * 1.3));

  record Push(@Axis float x, @Axis float z) {}

  record Runner(@Position @Quantized(step = 0.01) Vec3 position, @MaxLength(250) String note) {
    Runner moved(float x, float z) {
      return new Runner(position.plus(new Vec3(x, 0, z)), note);
    }
  }

  private ReportedGame() {}

  static Runner walk(Runner runner, Push push, Step step) {
    return runner.moved(5 * push.x() * step.dt(), 5 * push.z() * step.dt());
  }

  static GameServerBuilder<Push> server() {
    return server("yard", () -> ReportedGame::walk);
  }

  static GameServerBuilder<Push> server(String name, Supplier<Motor<Runner, Push>> motors) {
    return server(Game.builder(name, Push.class).entity(Runner.class, motors).build());
  }

  static GameServerBuilder<Push> server(Game<Push> game) {
    return GameServer.builder(game)
        .onJoin(player -> player.spawn(new Runner(new Vec3(player.id(), 0, 0), "")));
  }

  static ServerEntity<Runner> firstRunner(Match<Push> match) {
    return match.world().entities(Runner.class).get(0);
  }

  static void shove(Match<Push> match, float distance) {
    firstRunner(match).set(firstRunner(match).state().moved(distance, 0));
  }

  /** Returns the data in a written page. */
  static JsonObject dataOf(Path page) throws IOException {
    String html = Files.readString(page);
    int start = html.indexOf('>', html.indexOf("<script id=\"data\"")) + 1;
    return JsonParser.parseString(html.substring(start, html.indexOf("</script>", start)))
        .getAsJsonObject();
  }

  static JsonObject firstOf(JsonObject parent, String array) {
    return parent.getAsJsonArray(array).get(0).getAsJsonObject();
  }
}
