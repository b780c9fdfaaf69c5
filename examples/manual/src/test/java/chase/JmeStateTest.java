package chase;

import static org.assertj.core.api.Assertions.assertThat;

import chase.Rules.Move;
import com.jme3.app.LegacyApplication;
import com.jme3.app.state.AppStateManager;
import com.jme3.scene.Node;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Drives the state with jMonkeyEngine's own state manager, which needs no display. */
@Timeout(30)
class JmeStateTest {
  private final UdpServer socket =
      UdpServer.builder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).bind();
  private final GameServer<Move> server = Server.builder().build(socket);
  private final AppStateManager states = new LegacyApplication().getStateManager();
  private final Node scene = new Node();
  private final List<ClientTransport> connections = new ArrayList<>();
  private final JmeState state =
      new JmeState(scene, new Node(), () -> new Move(new Vec2(1, 0), false), this::connect);

  @AfterEach
  void close() {
    states.cleanup();
    server.close();
  }

  @Test
  void aDetachTakesAwayTheModelsAndTheConnectionAndTheStateCanBeAttachedAgain() throws Exception {
    Node level = new Node();
    scene.attachChild(level);
    for (int visit = 1; visit <= 2; visit++) {
      states.attach(state);
      playUntil(() -> scene.getQuantity() == 2 && scene.getChild(1).getLocalTranslation().x > 0.1);

      states.detach(state);
      states.update(0);

      assertThat(scene.getChildren()).containsExactly(level);
      assertThat(connections).hasSize(visit);
      playUntil(() -> server.stats().players() == 0);
    }
  }

  @Test
  void aDetachBeforeTheFirstUpdateLeavesNoConnection() {
    states.attach(state);
    states.detach(state);
    states.update(0);

    assertThat(connections).isEmpty();
  }

  @Test
  void theApplicationsEndClosesTheConnection() throws Exception {
    states.attach(state);
    playUntil(() -> scene.getQuantity() == 1);

    states.cleanup();

    assertThat(connections.get(0).state()).isEqualTo(ConnectionState.CLOSED);
  }

  private ClientTransport connect() {
    ClientTransport connection = UdpClient.builder(socket.address()).connect();
    connections.add(connection);
    return connection;
  }

  private void playUntil(BooleanSupplier done) throws InterruptedException {
    while (!done.getAsBoolean()) {
      server.update();
      states.update(0.005f);
      Thread.sleep(5);
    }
  }
}
