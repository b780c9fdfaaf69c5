package chase;

import chase.Rules.Move;
import chase.Rules.Runner;
import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import dev.netcode.udp.UdpClient;

public final class GdxGame extends ApplicationAdapter {
  private GameClient<Move> client;
  private ShapeRenderer shapes;

  @Override
  public void create() {
    client = GameClient.builder(Rules.GAME).build(UdpClient.connect("localhost", 7777));
    shapes = new ShapeRenderer();
  }

  @Override
  public void render() {
    Vec2 stick = new Vec2(axis(Keys.A, Keys.D), axis(Keys.S, Keys.W));
    client.update(new Move(stick, Gdx.input.isKeyJustPressed(Keys.SPACE)));

    ScreenUtils.clear(Color.BLACK);
    shapes.begin(ShapeRenderer.ShapeType.Filled);
    for (EntityView<Runner> runner : client.entities(Runner.class)) {
      Vec2 at = runner.rendered().position();
      shapes.circle(320 + 30 * at.x(), 240 + 30 * at.y(), 10);
    }
    shapes.end();
  }

  @Override
  public void dispose() {
    client.close();
    shapes.dispose();
  }

  private static float axis(int less, int more) {
    return (Gdx.input.isKeyPressed(more) ? 1 : 0) - (Gdx.input.isKeyPressed(less) ? 1 : 0);
  }
}
