package chase;

import chase.Rules.Move;
import chase.Rules.Runner;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import dev.netcode.udp.UdpClient;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.util.HashSet;
import java.util.Set;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

public final class Window extends JPanel {
  private final GameClient<Move> client;
  private final Set<Integer> held = new HashSet<>();
  private boolean dash;

  private Window(GameClient<Move> client) {
    this.client = client;
    setFocusable(true);
    addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent key) {
            dash |= held.add(key.getKeyCode()) && key.getKeyCode() == KeyEvent.VK_SPACE;
          }

          @Override
          public void keyReleased(KeyEvent key) {
            held.remove(key.getKeyCode());
          }
        });
    new Timer(8, tick -> frame()).start();
  }

  private void frame() {
    float x = axis(KeyEvent.VK_LEFT, KeyEvent.VK_RIGHT);
    float y = axis(KeyEvent.VK_UP, KeyEvent.VK_DOWN);
    client.update(new Move(new Vec2(x, y), dash));
    dash = false;
    repaint();
  }

  private float axis(int less, int more) {
    return (held.contains(more) ? 1 : 0) - (held.contains(less) ? 1 : 0);
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    super.paintComponent(graphics);
    graphics.drawString(
        client.state() + ", " + (int) client.stats().roundTripMillis() + " ms", 8, 16);
    for (EntityView<Runner> runner : client.entities(Runner.class)) {
      Vec2 at = runner.rendered().position().times(30);
      graphics.setColor(runner.isControlled() ? Color.BLUE : Color.RED);
      graphics.fillOval(getWidth() / 2 + (int) at.x(), getHeight() / 2 + (int) at.y(), 20, 20);
    }
  }

  public static void main(String[] args) {
    UdpClient transport = UdpClient.connect("localhost", Integer.parseInt(args[0]));
    GameClient<Move> client = GameClient.builder(Rules.GAME).build(transport);
    Runtime.getRuntime().addShutdownHook(new Thread(client::close));
    SwingUtilities.invokeLater(
        () -> {
          JFrame frame = new JFrame("Chase");
          frame.add(new Window(client));
          frame.setSize(800, 600);
          frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
          frame.setVisible(true);
        });
  }
}
