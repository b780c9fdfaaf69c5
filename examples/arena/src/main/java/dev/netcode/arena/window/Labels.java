package dev.netcode.arena.window;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.utils.Align;
import java.util.ArrayList;
import java.util.List;

/**
 * Lays out a frame's text, in pixels. Markup in it stays text, and a line that is wider than its
 * room is cut short. Each alignment has a method of its own, because libGDX's alignments are
 * numbers, which a width could be mistaken for.
 */
final class Labels {
  private final BitmapFont font;
  private final List<Label> written = new ArrayList<>();

  Labels(BitmapFont font) {
    this.font = font;
  }

  void startingAt(float left, float top, float room, String text, Color colour) {
    written.add(new Label(text, line(text, room, colour), left, top));
  }

  void endingAt(float right, float top, float room, String text, Color colour) {
    GlyphLayout line = line(text, room, colour);
    written.add(new Label(text, line, right - line.width, top));
  }

  /** Centres a line, but slides it as far as it takes to stay in the panel. */
  void centredIn(Panel panel, float centre, float top, String text, Color colour) {
    GlyphLayout line = line(text, panel.width, colour);
    written.add(
        new Label(
            text,
            line,
            MathUtils.clamp(centre - line.width / 2, panel.left, panel.right() - line.width),
            MathUtils.clamp(top, panel.bottom + font.getLineHeight(), panel.top())));
  }

  /** Wraps text into centred lines around a height, and returns how tall they are. */
  float paragraph(String text, float left, float middle, float room) {
    String words = text.replaceAll("\\s+", " ");
    GlyphLayout lines = new GlyphLayout(font, words, Palette.TEXT, room, Align.center, true);
    written.add(new Label(text, lines, left, middle + lines.height / 2));
    return lines.height;
  }

  /** Returns what was written since the last call. */
  List<Label> take() {
    List<Label> taken = List.copyOf(written);
    written.clear();
    return taken;
  }

  private GlyphLayout line(String text, float room, Color colour) {
    // A name or a chat line may come from a server that lets line breaks through.
    String words = text.replace('\n', ' ');
    return new GlyphLayout(font, words, 0, words.length(), colour, room, Align.left, false, "...");
  }

  /** Text, its glyphs, and where to draw them. */
  record Label(String text, GlyphLayout glyphs, float left, float top) {}
}
