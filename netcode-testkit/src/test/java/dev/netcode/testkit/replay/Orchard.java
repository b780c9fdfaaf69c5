package dev.netcode.testkit.replay;

import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import java.util.List;
import java.util.random.RandomGenerator;

/** A game with every type of field. The stored files were made with it, so it must not change. */
final class Orchard {
  enum Gait {
    WALK,
    RUN,
    CREEP
  }

  record Move(@Axis float forward, @Degrees float yaw, @Press boolean toss, Gait gait) {}

  record Picker(@Position @Quantized(step = 0.01) Vec3 position, double luck, int apples) {}

  record Apple(@Position Vec3 position, int age) {}

  record Sign(
      @MaxLength(5) String text,
      @MaxLength(2) List<Vec2> corners,
      Quat turn,
      EntityId author,
      Gait gait,
      boolean lit,
      byte small,
      short medium,
      char letter,
      long large) {}

  record Thud(
      @Quantized(step = 0.1) Vec3 at,
      @Quantized(step = 0.01) Quat spin,
      @Degrees float heading,
      @MaxLength(4) String word,
      @MaxLength(2) List<Gait> gaits,
      long age) {}

  static final Picker START = new Picker(Vec3.ZERO, 0, 0);
  static final Sign SIGN =
      new Sign(
          "Grüß",
          List.of(new Vec2(-0f, Float.MAX_VALUE)),
          new Quat(0.6f, 0, 0, -0.8f),
          new EntityId(7),
          Gait.CREEP,
          true,
          Byte.MIN_VALUE,
          Short.MAX_VALUE,
          '\uffff',
          Long.MIN_VALUE);
  static final Game<Move> GAME = builder(Orchard::walk).build();

  private Orchard() {}

  static Game.Builder<Move> builder(Motor<Picker, Move> motor) {
    return Game.builder("orchard", Move.class)
        .entity(Picker.class, () -> motor)
        .autonomous(Apple.class, () -> Orchard::fall)
        .entity(Sign.class)
        .event(Thud.class);
  }

  static Picker walk(Picker picker, Move move, Step step) {
    float stride = move.forward() * step.dt() * (move.gait() == Gait.RUN ? 9 : 4);
    double yaw = StrictMath.toRadians(move.yaw());
    Vec3 position =
        picker
            .position()
            .plus(
                new Vec3(
                    stride * (float) StrictMath.sin(yaw), 0, stride * (float) StrictMath.cos(yaw)));
    if (!move.toss()) {
      return new Picker(position, picker.luck(), picker.apples());
    }
    step.spawn(new Apple(position, 0));
    step.teleport();
    RandomGenerator random = step.random();
    double luck =
        random.nextGaussian()
            + random.nextExponential()
            + random.nextDouble(-3, 5)
            + random.nextFloat(2)
            + random.nextInt(1000)
            + random.nextLong(-7, 77);
    return new Picker(position, luck, step.entities(Apple.class).size());
  }

  private static Apple fall(Apple apple, Step step) {
    if (apple.age() == 5) {
      step.emit(
          new Thud(apple.position(), new Quat(0, 0.6f, 0, 0.8f), 90, "öof", List.of(Gait.RUN), 5));
      step.remove();
    }
    return new Apple(apple.position().plus(new Vec3(0, -step.dt(), 0)), apple.age() + 1);
  }
}
