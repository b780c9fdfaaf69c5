package dev.netcode.arena.window;

import com.badlogic.gdx.graphics.Color;
import dev.netcode.arena.rules.Fighter.Profile;
import java.util.List;
import java.util.stream.Stream;

/** The colours. */
final class Palette {
  static final Color BACKDROP = Color.valueOf("090c14");
  static final Color PANEL = Color.valueOf("121828");
  static final Color FLOOR = Color.valueOf("151c30");
  static final Color GRID = Color.valueOf("1d2742");
  static final Color WALL = Color.valueOf("33436e");
  static final Color EDGE = Color.valueOf("6f8bd0");
  static final Color TEXT = Color.valueOf("e8eeff");
  static final Color DIM = Color.valueOf("8a98bd");
  static final Color LAVA = Color.valueOf("8f1d14");
  static final Color FIRE = Color.valueOf("ff9a2e");
  static final Color GOOD = Color.valueOf("4be39a");
  static final Color BAD = Color.valueOf("ff5470");
  static final Color LINK = Color.valueOf("4cc9ff");

  private static final List<Color> SEATS =
      Stream.of("ff6b8b", "ffd84d", "b28dff", "4cc9ff", "7dea62", "ff9f5a", "45e8d4", "f58cf0")
          .map(Color::valueOf)
          .toList();

  private Palette() {}

  static Color of(Profile profile) {
    return SEATS.get(Math.floorMod(profile.seat(), SEATS.size()));
  }

  static Color faded(Color colour, float opacity) {
    return new Color(colour.r, colour.g, colour.b, opacity);
  }
}
