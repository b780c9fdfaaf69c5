package chase;

import chase.Rules.Move;
import chase.Rules.Runner;
import dev.netcode.browser.WebTransportClient;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import org.teavm.jso.browser.Window;
import org.teavm.jso.canvas.CanvasRenderingContext2D;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.dom.html.HTMLDocument;

/** The tutorial's window, on a canvas. Its arguments are the server's host, port and pin. */
public final class Page {
  private static final int PIXELS_PER_METRE = 30;

  private final HTMLCanvasElement canvas =
      (HTMLCanvasElement) HTMLDocument.current().getElementById("field");
  private final CanvasRenderingContext2D pen = (CanvasRenderingContext2D) canvas.getContext("2d");
  private final Keyboard keyboard = new Keyboard();
  private final StatusBar status = new StatusBar();
  private final WebTransportClient transport;
  private final GameClient<Move> client;

  private Page(String host, int port, String pin) {
    transport = WebTransportClient.builder(host, port).pin(pin).connect();
    client = GameClient.builder(Rules.GAME).onTick(status::count).build(transport);
  }

  private void frame(double millis) {
    client.update(keyboard.takeMove());
    draw();
    status.show(client, transport);
    Window.requestAnimationFrame(this::frame);
  }

  private void draw() {
    pen.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
    for (EntityView<Runner> runner : client.entities(Runner.class)) {
      Vec2 at = runner.rendered().position().times(PIXELS_PER_METRE);
      pen.setFillStyle(runner.isControlled() ? "blue" : "red");
      pen.beginPath();
      pen.arc(
          canvas.getWidth() / 2.0 + at.x(), canvas.getHeight() / 2.0 + at.y(), 10, 0, 2 * Math.PI);
      pen.fill();
    }
  }

  public static void main(String[] args) {
    Window.requestAnimationFrame(new Page(args[0], Integer.parseInt(args[1]), args[2])::frame);
  }
}
