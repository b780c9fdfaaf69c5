package dev.netcode.arena.window;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Align;
import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Fighter;
import dev.netcode.arena.rules.Fighter.Gear;
import dev.netcode.arena.rules.Fighter.Profile;
import dev.netcode.arena.rules.Round;
import dev.netcode.arena.rules.Rules;
import dev.netcode.client.Drawing;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.transport.ConnectionState;
import java.util.Comparator;
import java.util.List;

/** The clock, the scoreboard, the player's gear, the keys, and a banner when play is held up. */
final class Sidebar {
  private static final float LEFT = 1052;
  private static final float RIGHT = 1260;

  private Sidebar() {}

  static void paint(Canvas canvas, GameClient<Controls> client, Conditions conditions) {
    List<Profile> ranking =
        client.entities(Fighter.class).stream()
            .map(fighter -> fighter.rendered().profile())
            .sorted(
                Comparator.comparingInt(Profile::kills)
                    .reversed()
                    .thenComparingInt(Profile::deaths))
            .toList();
    paintScores(canvas, ranking);
    String banner = "";
    canvas.rect(LEFT - 12, 346, 232, 96, Palette.PANEL);
    EntityView<Fighter> self = client.controlled(Fighter.class);
    if (self != null) {
      paintGear(canvas, self.simulated());
      banner = self.simulated().isAlive() ? "" : "Respawning";
    }
    for (EntityView<Round> round : client.entities(Round.class)) {
      long seconds = Math.max(0, round.rendered().endTick() - client.tick()) / Rules.TICK_RATE;
      String clock = "%d:%02d".formatted(seconds / 60, seconds % 60);
      canvas.text(clock, RIGHT, 698, Align.right, Palette.TEXT);
      if (round.rendered().isOverAt(client.tick()) && !ranking.isEmpty()) {
        banner = ranking.get(0).name() + " wins the round";
      }
    }
    paintKeys(canvas, conditions);
    if (client.state() == ConnectionState.CONNECTED && !banner.isEmpty()) {
      canvas.banner(banner);
    }
  }

  private static void paintScores(Canvas canvas, List<Profile> ranking) {
    canvas.rect(LEFT - 12, 450, 232, 262, Palette.PANEL);
    canvas.text("A R E N A", LEFT, 698, 150, Palette.FIRE);
    canvas.text("kills", RIGHT - 58, 668, Align.right, Palette.DIM);
    canvas.text("deaths", RIGHT, 668, Align.right, Palette.DIM);
    float top = 642;
    for (Profile profile : ranking) {
      canvas.rect(LEFT, top - 13, 4, 15, Palette.of(profile));
      canvas.text(profile.name(), LEFT + 12, top, 110, Palette.of(profile));
      canvas.text(String.valueOf(profile.kills()), RIGHT - 58, top, Align.right, Palette.TEXT);
      canvas.text(String.valueOf(profile.deaths()), RIGHT, top, Align.right, Palette.DIM);
      top -= 23;
    }
  }

  private static void paintGear(Canvas canvas, Fighter self) {
    Gear gear = self.gear();
    paintBar(canvas, "health", 428, (float) self.health() / Fighter.FULL_HEALTH, Palette.GOOD);
    paintBar(
        canvas, "dash", 400, 1 - (float) gear.dashTicks() / Gear.DASH_COOLDOWN_TICKS, Palette.LINK);
    canvas.text("rockets", LEFT, 372, 60, Palette.DIM);
    for (int slot = 0; slot < Gear.MAX_ROCKETS; slot++) {
      canvas.rect(
          LEFT + 68 + slot * 24,
          361,
          20,
          10,
          slot < gear.rockets() ? Palette.FIRE : Palette.BACKDROP);
    }
  }

  private static void paintBar(Canvas canvas, String name, float top, float share, Color colour) {
    canvas.text(name, LEFT, top, 60, Palette.DIM);
    canvas.rect(LEFT + 68, top - 11, 140, 10, Palette.BACKDROP);
    canvas.rect(LEFT + 68, top - 11, 140 * share, 10, colour);
  }

  private static void paintKeys(Canvas canvas, Conditions conditions) {
    Drawing drawing = conditions.drawing();
    canvas.rect(LEFT - 12, 8, 232, 330, Palette.PANEL);
    paintKey(canvas, 0, "W A S D", "move", Palette.TEXT);
    paintKey(canvas, 1, "Space", "dash", Palette.TEXT);
    paintKey(canvas, 2, "Left button", "gun", Palette.TEXT);
    paintKey(canvas, 3, "Right button", "rocket", Palette.TEXT);
    paintKey(canvas, 5, "1 2  latency", "+" + conditions.latencyMillis() + " ms", Palette.LINK);
    paintKey(canvas, 6, "3 4  loss", "+" + conditions.lossPercent() + "%", Palette.LINK);
    paintSwitch(canvas, 8, "5  prediction", drawing.prediction());
    paintSwitch(canvas, 9, "6  smoothing", drawing.smoothing());
    paintSwitch(canvas, 10, "7  interpolation", drawing.interpolation());
    paintSwitch(canvas, 11, "8  graph, server's ghost", conditions.showsOverlay());
  }

  private static void paintSwitch(Canvas canvas, int row, String key, boolean on) {
    paintKey(canvas, row, key, on ? "on" : "off", on ? Palette.GOOD : Palette.BAD);
  }

  private static void paintKey(Canvas canvas, int row, String key, String value, Color colour) {
    float top = 322 - row * 26f;
    canvas.text(key, LEFT, top, 180, Palette.DIM);
    canvas.text(value, RIGHT, top, Align.right, colour);
  }
}
