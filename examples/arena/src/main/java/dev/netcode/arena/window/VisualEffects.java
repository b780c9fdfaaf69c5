package dev.netcode.arena.window;

import static dev.netcode.arena.window.Palette.faded;

import com.badlogic.gdx.graphics.Color;
import dev.netcode.arena.rules.Combat;
import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Fighter;
import dev.netcode.arena.rules.Rocket;
import dev.netcode.arena.rules.Shot;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import dev.netcode.report.Emitted;
import java.util.ArrayList;
import java.util.List;

/** Tracers, blasts and sparks. Each event arrives once, however often its tick is replayed. */
final class VisualEffects {
  private final List<Effect> playing = new ArrayList<>();
  private double nowSeconds;

  void shot(Emitted<Shot> emitted) {
    play(
        0.15f,
        (canvas, client, left) -> {
          EntityView<Fighter> shooter = client.find(emitted.entity(), Fighter.class);
          if (shooter != null) {
            Shot shot = new Shot(shooter.rendered().position(), emitted.event().aim());
            paintTracer(canvas, client, shooter, shot, left);
          }
        });
  }

  void blast(Emitted<Rocket.Blast> emitted) {
    Vec2 at = emitted.event().position();
    play(
        0.5f,
        (canvas, client, left) -> {
          float radius = Rocket.BLAST_RADIUS * (1 - left * left * left);
          canvas.glow(at, radius * 1.2f, faded(Palette.FIRE, left));
          canvas.glow(at, radius * 0.6f, faded(Color.WHITE, left));
          canvas.ring(at, radius, 0.1f * left, faded(Palette.FIRE, left));
          paintSparks(canvas, at, radius, faded(Palette.FIRE, left));
        });
  }

  void wound(Emitted<Combat.Wound> emitted) {
    float size = emitted.event().fatal() ? 2.5f : 1;
    play(
        0.25f * size,
        (canvas, client, left) -> {
          EntityView<Fighter> victim = client.find(emitted.entity(), Fighter.class);
          if (victim != null) {
            Fighter fighter = victim.rendered();
            canvas.glow(fighter.position(), 0.8f * size, faded(Color.WHITE, left * 0.7f));
            Color colour = faded(Palette.of(fighter.profile()), left);
            paintSparks(canvas, fighter.position(), 0.5f + size * (1 - left), colour);
          }
        });
  }

  void paint(Canvas canvas, GameClient<Controls> client, float frameSeconds) {
    for (Effect effect : playing) {
      float left = 1 - (float) (nowSeconds - effect.startSeconds) / effect.lengthSeconds;
      effect.look.paint(canvas, client, left);
    }
    nowSeconds += frameSeconds;
    playing.removeIf(effect -> nowSeconds - effect.startSeconds > effect.lengthSeconds);
  }

  private void play(float lengthSeconds, Look look) {
    playing.add(new Effect(nowSeconds, lengthSeconds, look));
  }

  private static void paintTracer(
      Canvas canvas,
      GameClient<Controls> client,
      EntityView<Fighter> shooter,
      Shot shot,
      float left) {
    float length = shot.range();
    for (EntityView<Fighter> other : client.entities(Fighter.class)) {
      if (!other.id().equals(shooter.id())) {
        length = Math.min(length, shot.distanceTo(other.rendered()));
      }
    }
    Vec2 end = shot.origin().plus(Vec2.ofRadians(shot.aim()).times(length));
    Vec2 muzzle = shot.origin().plus(Vec2.ofRadians(shot.aim()).times(Math.min(length, 0.8f)));
    Color colour = faded(Palette.of(shooter.rendered().profile()), left);
    canvas.line(muzzle, end, 0.07f, faded(colour, left / 2), colour);
    canvas.glow(muzzle, 0.45f, faded(Color.WHITE, left));
    canvas.glow(end, 0.45f, colour);
  }

  private static void paintSparks(Canvas canvas, Vec2 centre, float radius, Color colour) {
    for (int spark = 0; spark < 12; spark++) {
      Vec2 flight = Vec2.ofRadians(spark * 2.4f).times(radius * (0.7f + spark % 4 * 0.1f));
      canvas.line(
          centre.plus(flight.times(0.7f)), centre.plus(flight), 0.06f, faded(colour, 0), colour);
    }
  }

  private record Effect(double startSeconds, float lengthSeconds, Look look) {}

  /** Draws an effect with a share of its time left, from 1 down to 0. */
  private interface Look {
    void paint(Canvas canvas, GameClient<Controls> client, float left);
  }
}
