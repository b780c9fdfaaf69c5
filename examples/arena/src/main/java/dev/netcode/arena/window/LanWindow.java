package dev.netcode.arena.window;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import dev.netcode.udp.Invite;
import dev.netcode.udp.LanBrowser;
import org.jspecify.annotations.Nullable;

/** The window in which a player picks one of the games on the local network. */
public final class LanWindow extends ApplicationAdapter {
  private static final int FRAMES_PER_SECOND = 30;

  private final LanBrowser browser;
  private final LanList list = new LanList();
  private @Nullable Invite chosen;

  @SuppressWarnings("NullAway.Init") // libGDX has no graphics before create().
  private Canvas canvas;

  private LanWindow(LanBrowser browser) {
    this.browser = browser;
  }

  /** Returns the invite of the chosen game, or null if the player closes the window. */
  public static @Nullable Invite choose(LanBrowser browser) {
    LanWindow window = new LanWindow(browser);
    new Lwjgl3Application(window, ArenaWindow.configuration("Arena", FRAMES_PER_SECOND));
    return window.chosen;
  }

  @Override
  public void create() {
    canvas = new Canvas();
  }

  @Override
  public void render() {
    // The keys apply to the list that the player saw, so they come before the update.
    if (Gdx.input.isKeyJustPressed(Keys.UP)) {
      list.move(-1);
    }
    if (Gdx.input.isKeyJustPressed(Keys.DOWN)) {
      list.move(1);
    }
    if (Gdx.input.isKeyJustPressed(Keys.ENTER) && list.selection() != null) {
      chosen = list.selection();
      Gdx.app.exit();
    }
    list.update(browser.games());
    canvas.beginWorld();
    canvas.beginScreen();
    list.paint(canvas);
    canvas.end();
  }

  @Override
  public void resize(int width, int height) {
    canvas.resize(width, height);
  }

  @Override
  public void dispose() {
    canvas.dispose();
  }
}
