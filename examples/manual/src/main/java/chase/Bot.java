package chase;

import chase.Rules.Move;
import chase.Rules.Runner;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import dev.netcode.udp.UdpClient;

public final class Bot {
  public static void main(String[] args) throws InterruptedException {
    UdpClient transport = UdpClient.connect("localhost", Integer.parseInt(args[0]));
    try (GameClient<Move> client = GameClient.builder(Rules.GAME).build(transport)) {
      while (client.disconnect() == null) {
        client.update(new Move(new Vec2(1, 0), false));
        EntityView<Runner> me = client.controlled(Runner.class);
        if (me != null && me.authoritative().position().x() > 8) {
          System.out.println("The server agrees that I ran 8 metres.");
          return;
        }
        Thread.sleep(16);
      }
    }
  }

  private Bot() {}
}
