package chase;

import chase.Rules.Move;
import chase.Rules.Runner;
import com.jme3.app.Application;
import com.jme3.app.state.AbstractAppState;
import com.jme3.app.state.AppStateManager;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.math.Vec2;
import dev.netcode.transport.ClientTransport;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

public final class JmeState extends AbstractAppState {
  private final Map<EntityView<Runner>, Spatial> models = new HashMap<>();
  private final GameClientBuilder<Move> builder;
  private final Supplier<Move> input;
  private final Supplier<ClientTransport> connect;
  private GameClient<Move> client;

  public JmeState(
      Node scene, Spatial model, Supplier<Move> input, Supplier<ClientTransport> connect) {
    this.input = input;
    this.connect = connect;
    builder =
        GameClient.builder(Rules.GAME)
            .onAppear(Runner.class, runner -> models.put(runner, model.clone()))
            .onAppear(Runner.class, runner -> scene.attachChild(models.get(runner)))
            .onDisappear(Runner.class, (runner, why) -> models.remove(runner).removeFromParent());
  }

  @Override
  public void initialize(AppStateManager states, Application app) {
    super.initialize(states, app);
    client = builder.build(connect.get());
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
    models.values().forEach(Spatial::removeFromParent);
    models.clear();
  }
}
