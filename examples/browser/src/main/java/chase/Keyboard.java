package chase;

import chase.Rules.Move;
import dev.netcode.math.Vec2;
import java.util.HashSet;
import java.util.Set;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.KeyboardEvent;

/** Turns the arrow keys and the space bar into moves. */
final class Keyboard {
  private final Set<String> held = new HashSet<>();
  private boolean dash;

  Keyboard() {
    Window.current().onKeyDown(this::press);
    Window.current().onKeyUp(key -> held.remove(key.getKey()));
    // A page is not told of a key that is released while it lacks the focus.
    Window.current().onBlur(event -> held.clear());
  }

  Move takeMove() {
    Move move =
        new Move(new Vec2(axis("ArrowLeft", "ArrowRight"), axis("ArrowUp", "ArrowDown")), dash);
    dash = false;
    return move;
  }

  private void press(KeyboardEvent event) {
    String key = event.getKey();
    dash |= held.add(key) && key.equals(" ");
    if (key.equals(" ") || key.startsWith("Arrow")) {
      event.preventDefault();
    }
  }

  private float axis(String less, String more) {
    return (held.contains(more) ? 1 : 0) - (held.contains(less) ? 1 : 0);
  }
}
