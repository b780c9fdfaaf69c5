package dev.netcode.arena.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;

/** The host's invite, along the bottom of the field. It shows nothing if the invite is empty. */
final class InviteStrip {
  // This many of the widest letter fit across the field.
  private static final int LINE_LENGTH = 76;
  private static final int LINE_HEIGHT = 20;

  private final String invite;
  private boolean shown = true;
  private boolean copied;

  InviteStrip(String invite) {
    this.invite = invite;
  }

  void press(int key) {
    if (key == Keys.C && !invite.isEmpty()) {
      Gdx.app.getClipboard().setContents(invite);
      copied = true;
    } else if (key == Keys.I) {
      shown = !shown;
      copied = false;
    }
  }

  void paint(Screen screen) {
    if (invite.isEmpty() || !shown) {
      return;
    }
    Panel field = Panel.FIELD;
    float height = (2 + (invite.length() - 1) / LINE_LENGTH) * LINE_HEIGHT + 8f;
    screen.rect(
        field.left, field.bottom, field.width, height, Palette.faded(Palette.BACKDROP, 0.85f));
    float left = field.left + 10;
    float room = field.width - 20;
    float top = field.bottom + height - 8;
    String hint = copied ? "Copied. Paste it to a friend." : "C copies this invite.";
    screen.labels().startingAt(left, top, room, hint + " I hides or shows it.", Palette.DIM);
    for (int start = 0; start < invite.length(); start += LINE_LENGTH) {
      top -= LINE_HEIGHT;
      String line = invite.substring(start, Math.min(invite.length(), start + LINE_LENGTH));
      screen.labels().startingAt(left, top, room, line, Palette.TEXT);
    }
  }
}
