package dev.netcode.fuzz;

import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.field.RidesOn;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import java.util.List;

/** A game that puts every section of a datagram and every type of field to use. */
final class FuzzGame {
  enum Tool {
    HAND,
    SPADE,
    ROPE
  }

  record Move(@Axis float x, @Degrees float yaw, @Press boolean fire, Tool tool, float raw) {}

  record Hero(
      @Position @Quantized(step = 0.01) Vec3 position,
      @Degrees float yaw,
      @RidesOn EntityId platform,
      @OwnerOnly int secret,
      Tool tool) {}

  record Dart(@Position Vec3 position, int age) {}

  record Lift(@Position Vec3 position, Quat turn) {}

  record Sign(@MaxLength(8) String text, @MaxLength(3) List<Long> scores, double weight) {}

  record Bang(Vec3 where, Tool tool) {}

  @SuppressWarnings("ArrayRecordComponent") // Bytes are how a message carries bulk data.
  record Note(@MaxLength(20) String text, @MaxLength(4000) byte[] data, Quat turn) {}

  static final Game<Move> GAME =
      Game.builder("fuzz", Move.class)
          .snapshotRate(60)
          .entity(Hero.class, () -> FuzzGame::walk)
          .autonomous(Dart.class, () -> FuzzGame::fly)
          .autonomous(Lift.class, () -> FuzzGame::rise)
          .predictEverywhere(Lift.class)
          .entity(Sign.class)
          .event(Bang.class)
          .message(Note.class)
          .build();

  private FuzzGame() {}

  private static Hero walk(Hero hero, Move move, Step step) {
    if (!(Math.abs(move.x()) <= 1 && Math.abs(move.yaw()) <= 180 && Float.isFinite(move.raw()))) {
      throw new AssertionError("an illegal input reached the motor: " + move);
    }
    if (move.fire()) {
      step.emit(new Bang(hero.position(), move.tool()));
      step.spawn(new Dart(hero.position(), 0));
    }
    Vec3 position = hero.position().plus(new Vec3(move.x() * step.dt(), 0, 0));
    return new Hero(position, move.yaw(), hero.platform(), hero.secret() + 1, move.tool());
  }

  private static Dart fly(Dart dart, Step step) {
    if (dart.age() > 5) {
      step.remove();
    }
    return new Dart(dart.position().plus(new Vec3(0, 0, 1)), dart.age() + 1);
  }

  private static Lift rise(Lift lift, Step step) {
    return new Lift(lift.position().plus(new Vec3(0, step.dt(), 0)), lift.turn());
  }
}
