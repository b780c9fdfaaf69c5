package dev.netcode.arena.window;

import com.badlogic.gdx.graphics.Color;
import dev.netcode.arena.rules.Rules;
import dev.netcode.udp.Invite;
import dev.netcode.udp.LanGame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The games on the local network, one of which is selected. */
final class LanList {
  private static final int ROWS = 16;
  private static final float LEFT = 300;
  private static final float WIDTH = 680;

  private List<LanGame> games = List.of();
  private int selected;

  /** Takes the newest list. The selection stays on its game while others come and go. */
  void update(List<LanGame> newest) {
    int index = newest.stream().map(LanGame::invite).toList().indexOf(selection());
    games = newest;
    selected = Math.max(0, index);
  }

  void move(int rows) {
    selected = Math.max(0, Math.min(games.size() - 1, selected + rows));
  }

  @Nullable Invite selection() {
    return games.isEmpty() ? null : games.get(selected).invite();
  }

  void paint(Screen screen) {
    Labels labels = screen.labels();
    labels.startingAt(LEFT, 680, WIDTH, "Games on your network", Palette.FIRE);
    String hint =
        games.isEmpty()
            ? "None yet. A friend can start one with: host --lan"
            : "Up and Down choose, and Enter joins.";
    labels.startingAt(LEFT, 654, WIDTH, hint, Palette.DIM);
    int first = selected / ROWS * ROWS;
    for (int index = first; index < Math.min(games.size(), first + ROWS); index++) {
      LanGame game = games.get(index);
      float top = 610 - (index - first) * 28f;
      if (index == selected) {
        screen.rect(LEFT - 10, top - 19, WIDTH + 20, 26, Palette.faded(Palette.EDGE, 0.35f));
      }
      boolean compatible = game.version().equals(Rules.GAME.version());
      Color colour = compatible ? Palette.TEXT : Palette.BAD;
      String note =
          compatible ? game.players() + " of " + Rules.MAX_PLAYERS + " players" : "another version";
      labels.startingAt(LEFT, top, WIDTH - 180, game.name(), colour);
      labels.endingAt(LEFT + WIDTH, top, 160, note, colour);
    }
  }
}
