package dev.netcode.arena.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.netcode.arena.rules.Box;
import dev.netcode.math.Vec2;
import java.util.List;

/** Shapes and text: first the world, in metres, and then the screen, in pixels. */
final class Canvas implements Screen, Disposable {
  static final int WIDTH = 1280;
  static final int HEIGHT = 720;
  static final Vec2 WORLD_CENTRE = new Vec2(520, 431);

  private static final float PIXELS_PER_METRE = 33;
  private static final int SEGMENTS = 24;

  // Edges fade over about a pixel. Multisampling would crawl on a software renderer.
  private static final float FEATHER = 1.2f / PIXELS_PER_METRE;

  private final Viewport viewport = new FitViewport(WIDTH, HEIGHT);
  private final ShapeRenderer shapes = new ShapeRenderer();
  private final SpriteBatch batch = new SpriteBatch();
  private final BitmapFont font = new BitmapFont();
  private final Labels labels = new Labels(font);

  Canvas() {
    font.getRegion().getTexture().setFilter(TextureFilter.Linear, TextureFilter.Linear);
  }

  void resize(int width, int height) {
    viewport.update(width, height, true);
  }

  /** Returns where in the world the mouse points. */
  Vec2 pointer() {
    Vector2 pixel = viewport.unproject(new Vector2(Gdx.input.getX(), Gdx.input.getY()));
    return new Vec2(pixel.x, pixel.y).minus(WORLD_CENTRE).times(1 / PIXELS_PER_METRE);
  }

  void beginWorld() {
    ScreenUtils.clear(Palette.BACKDROP);
    Gdx.gl.glEnable(GL20.GL_BLEND);
    Gdx.gl.glBlendFuncSeparate(
        GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA, GL20.GL_ZERO, GL20.GL_ONE);
    shapes.setProjectionMatrix(viewport.getCamera().combined);
    shapes.setTransformMatrix(
        new Matrix4().translate(WORLD_CENTRE.x(), WORLD_CENTRE.y(), 0).scl(PIXELS_PER_METRE));
    shapes.begin(ShapeRenderer.ShapeType.Filled);
  }

  void beginScreen() {
    shapes.end();
    shapes.setTransformMatrix(new Matrix4());
    shapes.begin(ShapeRenderer.ShapeType.Filled);
    // Blasts reach past the outer walls.
    rect(0, 0, WIDTH, Panel.FIELD.bottom, Palette.BACKDROP);
    rect(Panel.FIELD.right(), 0, WIDTH - Panel.FIELD.right(), HEIGHT, Palette.BACKDROP);
  }

  /** Ends the frame by drawing all of its text on top. */
  void end() {
    shapes.end();
    batch.setProjectionMatrix(viewport.getCamera().combined);
    batch.begin();
    labels.take().forEach(label -> font.draw(batch, label.glyphs(), label.left(), label.top()));
    batch.end();
  }

  @Override
  public Labels labels() {
    return labels;
  }

  @Override
  public void rect(float left, float bottom, float width, float height, Color colour) {
    shapes.setColor(colour);
    shapes.rect(left, bottom, width, height);
  }

  void box(Box box, float inset, Color colour) {
    Vec2 size = box.halfSize().minus(new Vec2(inset, inset)).times(2);
    rect(box.min().x() + inset, box.min().y() + inset, size.x(), size.y(), colour);
  }

  void line(Vec2 from, Vec2 to, float width, Color start, Color end) {
    Vec2 along = to.minus(from).normalized();
    for (Vec2 side : List.of(new Vec2(-along.y(), along.x()), new Vec2(along.y(), -along.x()))) {
      Vec2 solid = side.times(Math.max(0, width - FEATHER) / 2);
      Vec2 rim = solid.plus(side.times(FEATHER));
      quad(from, to, to.plus(solid), from.plus(solid), start, end, end, start);
      quad(
          from.plus(solid),
          to.plus(solid),
          to.plus(rim),
          from.plus(rim),
          start,
          end,
          clear(end),
          clear(start));
    }
  }

  void disc(Vec2 centre, float radius, Color colour) {
    band(centre, 0, colour, radius - FEATHER / 2, colour);
    band(centre, radius - FEATHER / 2, colour, radius + FEATHER / 2, clear(colour));
  }

  void glow(Vec2 centre, float radius, Color colour) {
    band(centre, 0, colour, radius, clear(colour));
  }

  void ring(Vec2 centre, float radius, float width, Color colour) {
    band(centre, radius - width, clear(colour), radius, colour);
    band(centre, radius, colour, radius + width, clear(colour));
  }

  /** Writes text centred below a point of the world. */
  void label(String text, Vec2 point, Color colour) {
    Vec2 pixel = point.times(PIXELS_PER_METRE).plus(WORLD_CENTRE);
    labels.centredIn(Panel.FIELD, pixel.x(), pixel.y(), text, colour);
  }

  @Override
  public void dispose() {
    shapes.dispose();
    batch.dispose();
    font.dispose();
  }

  private void band(Vec2 centre, float innerRadius, Color inner, float outerRadius, Color outer) {
    for (int segment = 0; segment < SEGMENTS; segment++) {
      quad(
          onRim(centre, innerRadius, segment),
          onRim(centre, innerRadius, segment + 1),
          onRim(centre, outerRadius, segment + 1),
          onRim(centre, outerRadius, segment),
          inner,
          inner,
          outer,
          outer);
    }
  }

  private void quad(Vec2 a, Vec2 b, Vec2 c, Vec2 d, Color atA, Color atB, Color atC, Color atD) {
    shapes.triangle(a.x(), a.y(), b.x(), b.y(), c.x(), c.y(), atA, atB, atC);
    shapes.triangle(a.x(), a.y(), c.x(), c.y(), d.x(), d.y(), atA, atC, atD);
  }

  private static Color clear(Color colour) {
    return Palette.faded(colour, 0);
  }

  private static Vec2 onRim(Vec2 centre, float radius, int segment) {
    float angle = MathUtils.PI2 * segment / SEGMENTS;
    return centre.plus(new Vec2(MathUtils.cos(angle), MathUtils.sin(angle)).times(radius));
  }
}
