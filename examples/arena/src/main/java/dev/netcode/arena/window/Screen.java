package dev.netcode.arena.window;

import com.badlogic.gdx.graphics.Color;

/** What panels are painted on, in pixels. It names no graphics, so a test can check a layout. */
interface Screen {
  void rect(float left, float bottom, float width, float height, Color colour);

  Labels labels();

  default void fill(Panel panel) {
    rect(panel.left, panel.bottom, panel.width, panel.height, Palette.PANEL);
  }

  /** Writes centred lines across the field, on a dark strip. */
  default void banner(String text) {
    Panel field = Panel.FIELD;
    float middle = field.bottom + field.height / 2;
    float height = labels().paragraph(text, field.left + 20, middle, field.width - 40) + 56;
    rect(
        field.left,
        middle - height / 2,
        field.width,
        height,
        Palette.faded(Palette.BACKDROP, 0.85f));
  }
}
