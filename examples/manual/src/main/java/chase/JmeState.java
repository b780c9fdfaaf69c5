package chase;

import chase.Rules.Move;
import chase.Rules.Runner;
import com.jme3.app.state.AbstractAppState;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import dev.netcode.udp.UdpClient;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

public final class JmeState extends AbstractAppState {
  private final Map<EntityView<Runner>, Spatial> models = new HashMap<>();
  private final GameClient<Move> client;
  private final Supplier<Move> input;

  public JmeState(Node scene, Spatial model, Supplier<Move> input) {
    this.input = input;
    client =
        GameClient.builder(Rules.GAME)
            .onAppear(Runner.class, runner -> models.put(runner, model.clone()))
            .onAppear(Runner.class, runner -> scene.attachChild(models.get(runner)))
            .onDisappear(Runner.class, (runner, why) -> models.remove(runner).removeFromParent())
            .build(UdpClient.connect("localhost", 7777));
  }

  @Override
  public void update(float secondsPerFrame) {
    client.update(input.get());
    models.forEach(
        (runner, model) -> {
          Vec2 at = runner.rendered().position();
          model.setLocalTranslation(at.x(), 0, at.y());
        });
  }

  @Override
  public void cleanup() {
    super.cleanup();
    client.close();
  }
}
