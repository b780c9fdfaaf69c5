package dev.netcode.golden;

import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.field.RidesOn;
import dev.netcode.field.Tolerance;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import java.util.List;

/** A game with every annotation and type, whose motor does what platforms tend to get wrong. */
final class Zoo {
  record Move(@Axis Vec2 stick, @Degrees float turn, @Press boolean fire) {}

  record Keeper(
      @Position @Quantized(step = 0.01) Vec3 position,
      @Tolerance(value = 0.01, step = 0.001) Vec3 velocity,
      @Degrees float yaw,
      @RidesOn EntityId platform,
      @OwnerOnly double purse,
      @OwnerOnly @MaxLength(200) List<Integer> bag) {}

  record Far(double x, double y) {}

  record Rock(
      @Position @Quantized(step = 0.01) Far position, @Quantized(step = 0.002) Quat rotation) {}

  record Dart(@Position Vec3 position, int ticksLeft) {}

  record Exhibit(Sample sample) {}

  record Fired(EntityId by, int roll) {}

  @SuppressWarnings("ArrayRecordComponent") // Messages may hold bytes.
  record Blob(@MaxLength(4000) byte[] bytes) {}

  // These rates give a snapshot rate that is no whole number.
  static final Game<Move> GAME =
      Game.builder("zoo", Move.class)
          .tickRate(100)
          .entity(Keeper.class, () -> Zoo::walk)
          .autonomous(Dart.class, () -> Zoo::fly)
          .entity(Rock.class)
          .entity(Exhibit.class)
          .event(Fired.class)
          .message(Sample.class)
          .message(Blob.class)
          .build();

  private Zoo() {}

  private static Keeper walk(Keeper keeper, Move move, Step step) {
    float yaw = (keeper.yaw() + move.turn() * 0.37f) % 360.1f;
    Vec2 stick = move.stick().rotated((float) Math.toRadians(yaw));
    Vec3 velocity = keeper.velocity().lerp(new Vec3(stick.x(), 0, stick.y()), 8 * step.dt());
    double half = step.tick() % 7 - 3.5;
    double purse = (keeper.purse() * 3 + Math.rint(half) + Math.round(half)) % 1000.1;
    if (!new Vec2(0, 0).equals(new Vec2(0, 0 * (float) half))) {
      purse += step.random().nextDouble(-1, 1) + step.random().nextFloat();
    }
    if (move.fire()) {
      step.emit(new Fired(step.self(), step.random().nextInt(1, 7)));
      step.spawn(new Dart(keeper.position(), 40));
    }
    return new Keeper(
        keeper.position().plus(velocity.times(step.dt())),
        velocity,
        yaw,
        keeper.platform(),
        purse,
        keeper.bag());
  }

  private static Dart fly(Dart dart, Step step) {
    if (dart.ticksLeft() == 0) {
      step.remove();
    }
    return new Dart(dart.position().plus(new Vec3(0, step.dt(), 0)), dart.ticksLeft() - 1);
  }
}
