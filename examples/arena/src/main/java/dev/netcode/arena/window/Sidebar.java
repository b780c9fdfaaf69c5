package dev.netcode.arena.window;

import com.badlogic.gdx.graphics.Color;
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
  private static final float LEFT = Panel.SCORES.left + 12;
  private static final float RIGHT = Panel.SCORES.right() - 12;

  private Sidebar() {}

  static void paint(Screen screen, GameClient<Controls> client, Conditions conditions) {
    List<Profile> ranking =
        client.entities(Fighter.class).stream()
            .map(fighter -> fighter.rendered().profile())
            .sorted(
                Comparator.comparingInt(Profile::kills)
                    .reversed()
                    .thenComparingInt(Profile::deaths))
            .toList();
    paintScores(screen, ranking);
    String banner = "";
    screen.fill(Panel.GEAR);
    EntityView<Fighter> self = client.controlled(Fighter.class);
    if (self != null) {
      paintGear(screen, self.simulated());
      banner = self.simulated().isAlive() ? "" : "Respawning";
    }
    for (EntityView<Round> round : client.entities(Round.class)) {
      long seconds = Math.max(0, round.rendered().endTick() - client.tick()) / Rules.TICK_RATE;
      String clock = "%d:%02d".formatted(seconds / 60, seconds % 60);
      screen.labels().endingAt(RIGHT, 698, 50, clock, Palette.TEXT);
      if (round.rendered().isOverAt(client.tick()) && !ranking.isEmpty()) {
        banner = ranking.get(0).name() + " wins the round";
      }
    }
    paintKeys(screen, conditions);
    if (client.state() == ConnectionState.CONNECTED && !banner.isEmpty()) {
      screen.banner(banner);
    }
  }

  private static void paintScores(Screen screen, List<Profile> ranking) {
    screen.fill(Panel.SCORES);
    Labels labels = screen.labels();
    labels.startingAt(LEFT, 698, 150, "A R E N A", Palette.FIRE);
    labels.endingAt(RIGHT - 58, 668, 50, "kills", Palette.DIM);
    labels.endingAt(RIGHT, 668, 50, "deaths", Palette.DIM);
    float top = 642;
    for (Profile profile : ranking) {
      screen.rect(LEFT, top - 13, 4, 15, Palette.of(profile));
      labels.startingAt(LEFT + 12, top, 108, profile.name(), Palette.of(profile));
      labels.endingAt(RIGHT - 58, top, 30, String.valueOf(profile.kills()), Palette.TEXT);
      labels.endingAt(RIGHT, top, 50, String.valueOf(profile.deaths()), Palette.DIM);
      top -= 23;
    }
  }

  private static void paintGear(Screen screen, Fighter self) {
    Gear gear = self.gear();
    paintBar(screen, "health", 428, (float) self.health() / Fighter.FULL_HEALTH, Palette.GOOD);
    paintBar(
        screen, "dash", 400, 1 - (float) gear.dashTicks() / Gear.DASH_COOLDOWN_TICKS, Palette.LINK);
    screen.labels().startingAt(LEFT, 372, 60, "rockets", Palette.DIM);
    for (int slot = 0; slot < Gear.MAX_ROCKETS; slot++) {
      screen.rect(
          LEFT + 68 + slot * 24,
          361,
          20,
          10,
          slot < gear.rockets() ? Palette.FIRE : Palette.BACKDROP);
    }
  }

  private static void paintBar(Screen screen, String name, float top, float share, Color colour) {
    screen.labels().startingAt(LEFT, top, 60, name, Palette.DIM);
    screen.rect(LEFT + 68, top - 11, 140, 10, Palette.BACKDROP);
    screen.rect(LEFT + 68, top - 11, 140 * share, 10, colour);
  }

  private static void paintKeys(Screen screen, Conditions conditions) {
    Drawing drawing = conditions.drawing();
    screen.fill(Panel.KEYS);
    paintKey(screen, 0, "W A S D", "move", Palette.TEXT);
    paintKey(screen, 1, "Space", "dash", Palette.TEXT);
    paintKey(screen, 2, "Left button", "gun", Palette.TEXT);
    paintKey(screen, 3, "Right button", "rocket", Palette.TEXT);
    paintKey(screen, 5, "1 2  latency", "+" + conditions.latencyMillis() + " ms", Palette.LINK);
    paintKey(screen, 6, "3 4  loss", "+" + conditions.lossPercent() + "%", Palette.LINK);
    paintSwitch(screen, 8, "5  prediction", drawing.prediction());
    paintSwitch(screen, 9, "6  smoothing", drawing.smoothing());
    paintSwitch(screen, 10, "7  interpolation", drawing.interpolation());
    paintSwitch(screen, 11, "8  graph, server's ghost", conditions.showsOverlay());
  }

  private static void paintSwitch(Screen screen, int row, String key, boolean on) {
    paintKey(screen, row, key, on ? "on" : "off", on ? Palette.GOOD : Palette.BAD);
  }

  private static void paintKey(Screen screen, int row, String key, String value, Color colour) {
    float top = 322 - row * 26f;
    screen.labels().startingAt(LEFT, top, 180, key, Palette.DIM);
    screen.labels().endingAt(RIGHT, top, 90, value, colour);
  }
}
