package dev.netcode.testkit.motor;

import dev.netcode.field.Axis;
import dev.netcode.field.EntityId;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Tolerance;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec2;
import java.util.LinkedHashMap;
import java.util.Map;

/** A game in which skaters push pucks, which a small kept engine moves. */
public final class Rink {
  public record Skate(@Axis Vec2 move, @Press boolean act) {}

  public record Skater(@Position Vec2 position, @OwnerOnly int ammo, int score) {
    public static Skater at(float x) {
      return new Skater(new Vec2(x, 0), 5, 0);
    }

    public Skater scoring(int points) {
      return new Skater(position, ammo, score + points);
    }
  }

  public record Puck(
      @Position @Tolerance(0.01) Vec2 position, @Tolerance(0.05) Vec2 velocity, float spin) {
    public static Puck at(float x) {
      return new Puck(new Vec2(x, 0), Vec2.ZERO, 0);
    }
  }

  public record Coin(@Position Vec2 position) {}

  public record Touched(EntityId other) {}

  /** The ways in which the engine can be built. */
  public enum Trait {
    SOUND,
    IGNORES_REWINDS,
    STAYS_ASLEEP,
    STAYS_KINEMATIC,
    DRIFTS_IN_SPIN
  }

  private Rink() {}

  public static Game.Builder<Skate> game() {
    return game(Rink::glide);
  }

  public static Game.Builder<Skate> game(Motor<Skater, Skate> motor) {
    return Game.builder("rink", Skate.class)
        .entity(Skater.class, () -> motor)
        .entity(Puck.class)
        .entity(Coin.class)
        .event(Touched.class);
  }

  public static Skater glide(Skater skater, Skate skate, Step step) {
    Vec2 next = skater.position().times(0.99f).plus(skate.move().times(3 * step.dt()));
    return new Skater(next, skater.ammo(), skater.score());
  }

  /**
   * Like a real engine, it lets bodies sleep, and starts each push from a share of the last one.
   */
  public static final class Engine implements WorldMotor<Skate> {
    private final Map<EntityId, Disc> discs = new LinkedHashMap<>();
    private final Trait trait;
    private final float warmStart;
    private final boolean exact;

    public Engine(Trait trait, float warmStart, boolean exact) {
      this.trait = trait;
      this.warmStart = warmStart;
      this.exact = exact;
    }

    @Override
    public boolean isExact() {
      return exact;
    }

    @Override
    public void simulate(WorldStep<Skate> world) {
      world.changed(Puck.class).forEach(this::copyIn);
      for (Disc disc : discs.values()) {
        Vec2 push = Vec2.ZERO;
        for (Member<Skater> skater : world.near(Skater.class, disc.state.position(), 1.5f)) {
          push = push.plus(disc.state.position().minus(skater.state().position()).times(0.1f));
        }
        disc.asleep &= push.equals(Vec2.ZERO);
        if (disc.dynamic && !disc.asleep) {
          step(disc, push, world.dt());
        }
      }
    }

    private void step(Disc disc, Vec2 push, float dt) {
      Vec2 warmed = push.plus(disc.lastPush.times(warmStart));
      Vec2 velocity = disc.state.velocity().plus(warmed).times(0.9f);
      disc.lastPush = push;
      disc.asleep = push.equals(Vec2.ZERO) && velocity.length() < 0.01f;
      velocity = disc.asleep ? Vec2.ZERO : velocity;
      float spin = trait == Trait.DRIFTS_IN_SPIN ? warmed.x() : 0;
      disc.state = new Puck(disc.state.position().plus(velocity.times(dt)), velocity, spin);
      disc.member.set(disc.state);
    }

    private void copyIn(Member<Puck> member) {
      Disc disc = discs.get(member.id());
      if (member.isRemoved()) {
        discs.remove(member.id());
      } else if (disc == null) {
        discs.put(member.id(), new Disc(member));
      } else {
        disc.member = member;
        disc.state = trait == Trait.IGNORES_REWINDS ? disc.state : member.state();
        disc.asleep &= trait == Trait.STAYS_ASLEEP;
        disc.dynamic = trait == Trait.STAYS_KINEMATIC ? disc.dynamic : member.isPredicted();
      }
    }
  }

  private static final class Disc {
    Member<Puck> member;
    Puck state;
    Vec2 lastPush = Vec2.ZERO;
    boolean asleep;
    boolean dynamic;

    Disc(Member<Puck> member) {
      this.member = member;
      state = member.state();
      dynamic = member.isPredicted();
    }
  }
}
