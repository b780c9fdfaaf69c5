package dev.netcode.carball;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import dev.netcode.carball.rules.Ball;
import dev.netcode.carball.rules.Car;
import dev.netcode.carball.rules.Crate;
import dev.netcode.carball.rules.Drive;
import dev.netcode.carball.rules.Motion;
import dev.netcode.carball.rules.Pitch;
import dev.netcode.carball.rules.Rules;
import dev.netcode.carball.rules.Score;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.Disconnect;
import java.util.List;

/** The client inside libGDX's loop: in each frame it is updated once, and then drawn. */
@SuppressWarnings("NullAway.Init") // libGDX has no graphics before create().
final class Window extends ApplicationAdapter {
  private static final int WIDTH = 1080;
  private static final int HEIGHT = 720;
  private static final float PIXELS_PER_METRE = 12;
  private static final Color GRASS = Color.valueOf("1d3b2a");
  private static final String HELP = "Arrows or WASD drive. Your client predicts the light crates.";

  private final GameClient<Drive> client;
  private final FitViewport viewport =
      new FitViewport(WIDTH / PIXELS_PER_METRE, HEIGHT / PIXELS_PER_METRE);
  private ShapeRenderer shapes;
  private SpriteBatch text;
  private BitmapFont font;

  private Window(GameClient<Drive> client) {
    this.client = client;
  }

  /** Plays until the window is closed. */
  static void open(ClientTransport transport) {
    Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
    config.setTitle("Carball");
    config.setWindowedMode(WIDTH, HEIGHT);
    config.setForegroundFPS(144);
    config.disableAudio(true);
    try (GameClient<Drive> client = GameClient.builder(Rules.GAME).build(transport)) {
      new Lwjgl3Application(new Window(client), config);
    }
  }

  @Override
  public void create() {
    shapes = new ShapeRenderer();
    text = new SpriteBatch();
    text.getProjectionMatrix().setToOrtho2D(0, 0, WIDTH, HEIGHT);
    font = new BitmapFont();
  }

  @Override
  public void render() {
    client.update(
        new Drive(
            held(Keys.UP, Keys.W) - held(Keys.DOWN, Keys.S),
            held(Keys.LEFT, Keys.A) - held(Keys.RIGHT, Keys.D)));
    ScreenUtils.clear(GRASS);
    drawWorld();
    text.begin();
    font.draw(text, status(), 0, HEIGHT - 20, WIDTH, Align.center, true);
    font.draw(text, HELP, 0, 32, WIDTH, Align.center, true);
    text.end();
  }

  @Override
  public void resize(int width, int height) {
    viewport.update(width, height);
  }

  @Override
  public void dispose() {
    shapes.dispose();
    text.dispose();
    font.dispose();
  }

  private void drawWorld() {
    shapes.setProjectionMatrix(viewport.getCamera().combined);
    shapes.begin(ShapeRenderer.ShapeType.Filled);
    for (Pitch.Wall wall : Pitch.STANDARD.walls()) {
      Vec2 from = wall.from();
      Vec2 to = wall.to();
      boolean inGoal = Math.abs(to.x()) > Pitch.STANDARD.halfLength();
      shapes.setColor(inGoal ? teamColor(to.x() < 0) : Color.GRAY);
      shapes.rectLine(from.x(), from.y(), to.x(), to.y(), Pitch.Wall.THICKNESS);
    }
    for (EntityView<Crate> crate : client.entities(Crate.class)) {
      shapes.setColor(crate.isPredicted() ? Color.TAN : Color.BROWN);
      drawBox(crate.rendered().motion(), -Crate.SIZE / 2, Crate.SIZE / 2, Crate.SIZE);
    }
    for (EntityView<Car> car : client.entities(Car.class)) {
      shapes.setColor(teamColor(car.rendered().blue()));
      drawBox(car.rendered().motion(), -Car.LENGTH / 2, Car.LENGTH / 2, Car.WIDTH);
      shapes.setColor(car.isControlled() ? Color.WHITE : Color.BLACK);
      drawBox(car.rendered().motion(), 0.2f, 0.9f, 0.8f * Car.WIDTH);
    }
    shapes.setColor(Color.WHITE);
    for (EntityView<Ball> ball : client.entities(Ball.class)) {
      Vec2 at = ball.rendered().motion().position();
      shapes.circle(at.x(), at.y(), Ball.RADIUS, 24);
    }
    shapes.end();
  }

  /** Draws a box between two distances along the way that a body faces. */
  private void drawBox(Motion motion, float back, float front, float width) {
    Vec2 from = motion.position().plus(Vec2.ofRadians(motion.angle()).times(back));
    Vec2 to = motion.position().plus(Vec2.ofRadians(motion.angle()).times(front));
    shapes.rectLine(from.x(), from.y(), to.x(), to.y(), width);
  }

  private String status() {
    Disconnect why = client.disconnect();
    List<EntityView<Score>> scores = client.entities(Score.class);
    if (why != null || scores.isEmpty()) {
      return why != null ? why.detail() : "Connecting";
    }
    Score score = scores.get(0).rendered();
    return "Blue %d : %d Orange".formatted(score.blue(), score.orange());
  }

  private static Color teamColor(boolean blue) {
    return blue ? Color.SKY : Color.ORANGE;
  }

  private static float held(int key, int otherKey) {
    return Gdx.input.isKeyPressed(key) || Gdx.input.isKeyPressed(otherKey) ? 1 : 0;
  }
}
