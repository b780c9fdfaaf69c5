package dev.netcode.arena.window;

import static dev.netcode.arena.window.Palette.faded;

import com.badlogic.gdx.graphics.Color;
import dev.netcode.arena.rules.Box;
import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Fighter;
import dev.netcode.arena.rules.Level;
import dev.netcode.arena.rules.Pickup;
import dev.netcode.arena.rules.Platform;
import dev.netcode.arena.rules.Rocket;
import dev.netcode.arena.rules.Rules;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;

/** Draws the entities. It reads {@code rendered()}, and need not know which are predicted. */
final class WorldPainter {
  private WorldPainter() {}

  static void paint(Canvas canvas, GameClient<Controls> client, boolean showGhost) {
    paintGround(canvas, (float) (client.viewTick() / Rules.TICK_RATE % 3600));
    for (EntityView<Platform> platform : client.entities(Platform.class)) {
      paintPlatform(canvas, platform.rendered().box());
    }
    for (EntityView<Pickup> pickup : client.entities(Pickup.class)) {
      paintPickup(canvas, pickup.rendered(), client.viewTick());
    }
    Level.WALLS.forEach(wall -> canvas.box(wall, 0, Palette.EDGE));
    Level.WALLS.forEach(wall -> canvas.box(wall, 0.06f, Palette.WALL));
    for (EntityView<Rocket> rocket : client.entities(Rocket.class)) {
      if (!rocket.rendered().hasBurst()) {
        paintRocket(canvas, rocket.rendered());
      }
    }
    for (EntityView<Fighter> fighter : client.entities(Fighter.class)) {
      if (fighter.rendered().isAlive()) {
        if (fighter.isControlled() && showGhost) {
          paintGhost(canvas, fighter.authoritative());
        }
        paintFighter(canvas, fighter.rendered(), fighter.isControlled());
      }
    }
  }

  private static void paintGround(Canvas canvas, float seconds) {
    canvas.box(Level.FLOOR, 0, Palette.FLOOR);
    Vec2 corner = Level.FLOOR.min();
    Vec2 size = Level.FLOOR.halfSize().times(2);
    for (int column = 1; column < size.x(); column++) {
      canvas.rect(corner.x() + column, corner.y(), 0.031f, size.y(), Palette.GRID);
    }
    for (int row = 1; row < size.y(); row++) {
      canvas.rect(corner.x(), corner.y() + row, size.x(), 0.031f, Palette.GRID);
    }
    for (int halo = 1; halo <= 3; halo++) {
      canvas.box(Level.LAVA, -0.12f * halo, faded(Palette.FIRE, 0.06f));
    }
    canvas.box(Level.LAVA, 0, Palette.FIRE);
    canvas.box(Level.LAVA, 0.05f, Palette.LAVA);
    Vec2 reach = Level.LAVA.halfSize().minus(new Vec2(1, 1));
    for (int ember = 0; ember < 18; ember++) {
      float x = reach.x() * (float) Math.sin(ember * 2.4 + seconds * 0.21);
      float y = reach.y() * (float) Math.sin(ember * 4.1 + seconds * 0.5);
      canvas.glow(Level.LAVA.centre().plus(new Vec2(x, y)), 1, faded(Palette.FIRE, 0.5f));
    }
  }

  private static void paintPlatform(Canvas canvas, Box deck) {
    canvas.box(deck, -0.1f, faded(Color.BLACK, 0.35f));
    canvas.box(deck, 0, Palette.TEXT);
    canvas.box(deck, 0.05f, Palette.WALL);
    canvas.box(deck, 0.3f, Palette.EDGE);
    canvas.box(deck, 0.34f, Palette.GRID);
  }

  private static void paintPickup(Canvas canvas, Pickup pickup, double tick) {
    Vec2 at = pickup.position();
    boolean heals = pickup.kind() == Pickup.Kind.HEALTH;
    Color colour = faded(heals ? Palette.GOOD : Palette.FIRE, pickup.isReadyAt(tick) ? 1 : 0.2f);
    canvas.glow(at, 1 + 0.15f * (float) Math.sin(tick / 10), faded(colour, colour.a / 2));
    canvas.disc(at, 0.4f, Palette.BACKDROP);
    canvas.ring(at, 0.4f, 0.05f, colour);
    if (heals) {
      canvas.rect(at.x() - 0.23f, at.y() - 0.07f, 0.46f, 0.14f, colour);
      canvas.rect(at.x() - 0.07f, at.y() - 0.23f, 0.14f, 0.46f, colour);
    } else {
      for (int shell = -1; shell <= 1; shell++) {
        canvas.rect(at.x() + shell * 0.16f - 0.05f, at.y() - 0.2f, 0.1f, 0.4f, colour);
      }
    }
  }

  private static void paintRocket(Canvas canvas, Rocket rocket) {
    Vec2 nose = rocket.position();
    Vec2 back = Vec2.ofRadians(rocket.heading()).times(-1);
    canvas.glow(nose, 0.8f, faded(Palette.FIRE, 0.6f));
    canvas.line(nose, nose.plus(back.times(1.5f)), 0.16f, Palette.FIRE, faded(Palette.BAD, 0));
    canvas.line(nose, nose.plus(back.times(0.35f)), 0.2f, Palette.TEXT, Palette.TEXT);
    canvas.disc(nose, 0.1f, Palette.TEXT);
  }

  private static void paintGhost(Canvas canvas, Fighter ghost) {
    canvas.disc(ghost.position(), Fighter.RADIUS, faded(Palette.TEXT, 0.12f));
    canvas.ring(ghost.position(), Fighter.RADIUS, 0.04f, faded(Palette.TEXT, 0.7f));
  }

  private static void paintFighter(Canvas canvas, Fighter fighter, boolean isSelf) {
    Vec2 at = fighter.position();
    Vec2 aim = Vec2.ofRadians(fighter.aim());
    Color colour = Palette.of(fighter.profile());
    canvas.glow(at, fighter.dashing() ? 2 : 1.2f, faded(colour, fighter.dashing() ? 0.9f : 0.45f));
    canvas.line(at, at.plus(aim.times(0.8f)), 0.18f, Palette.TEXT, Palette.TEXT);
    canvas.disc(at, Fighter.RADIUS, colour);
    canvas.disc(at, 0.3f, Palette.BACKDROP);
    canvas.disc(at.plus(aim.times(0.08f)), 0.17f, isSelf ? Palette.TEXT : colour);
    float health = (float) fighter.health() / Fighter.FULL_HEALTH;
    canvas.rect(at.x() - 0.5f, at.y() + 0.62f, 1, 0.1f, Palette.BACKDROP);
    canvas.rect(
        at.x() - 0.5f, at.y() + 0.62f, health, 0.1f, health > 0.3f ? Palette.GOOD : Palette.BAD);
    canvas.label(fighter.profile().name(), at.plus(new Vec2(0, 1.25f)), colour);
  }
}
