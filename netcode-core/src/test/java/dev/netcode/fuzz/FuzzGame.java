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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;

/** A game that puts every section of a datagram and every type of field to use. */
final class FuzzGame {
  enum Tool {
    HAND,
    SPADE,
    ROPE
  }

  sealed interface Stance {}

  record Idle() implements Stance {}

  record Aiming(Optional<EntityId> target, @Degrees float pitch) implements Stance {}

  record Item(UUID id, @Quantized(step = 0.1) float wear, Stance stance) {}

  /** Its list is sometimes too long for a datagram, and then travels on the control stream. */
  record Bag(
      @MaxLength(80) List<Item> items,
      @MaxLength(value = 3, each = 6) Map<String, Set<Tool>> labels) {
    void requireBounds() {
      if (items.size() > 80
          || labels.size() > 3
          || labels.keySet().stream().anyMatch(label -> label.length() > 6)) {
        throw new AssertionError("a bag is over its bounds: " + this);
      }
    }

    static Bag of(long seed) {
      Random random = new Random(seed);
      List<Item> items = new ArrayList<>();
      for (int left = seed % 3 == 0 ? 30 : 3; left > 0; left--) {
        items.add(new Item(new UUID(random.nextLong(), left), left, stance(left)));
      }
      return new Bag(items, Map.of("n" + seed % 100, Set.of(Tool.ROPE, Tool.HAND)));
    }
  }

  record Move(
      @Axis float x,
      @Degrees float yaw,
      @Press boolean fire,
      Tool tool,
      float raw,
      Stance stance,
      @MaxLength(2) Set<Tool> belt) {}

  record Hero(
      @Position @Quantized(step = 0.01) Vec3 position,
      @Degrees float yaw,
      @RidesOn EntityId platform,
      @OwnerOnly int secret,
      Tool tool,
      Stance stance,
      Bag bag) {}

  record Dart(@Position Vec3 position, int age) {}

  record Lift(@Position Vec3 position, Quat turn, @MaxLength(40) String name) {}

  record Sign(@MaxLength(8) String text, @MaxLength(3) List<Long> scores, double weight, Bag bag) {}

  record Bang(Vec3 where, Tool tool, Stance stance) {}

  @SuppressWarnings("ArrayRecordComponent") // Bytes are how a message carries bulk data.
  record Note(@MaxLength(20) String text, @MaxLength(4000) byte[] data, Quat turn, Bag bag) {}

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

  static Stance stance(int number) {
    return number % 4 == 0
        ? new Idle()
        : new Aiming(
            number % 2 == 0 ? Optional.empty() : Optional.of(new EntityId(number)), number);
  }

  private static Hero walk(Hero hero, Move move, Step step) {
    if (!(Math.abs(move.x()) <= 1
        && Math.abs(move.yaw()) <= 180
        && Float.isFinite(move.raw())
        && move.belt().size() <= 2)) {
      throw new AssertionError("an illegal input reached the motor: " + move);
    }
    if (move.fire()) {
      step.emit(new Bang(hero.position(), move.tool(), move.stance()));
      step.spawn(new Dart(hero.position(), 0));
    }
    Vec3 position = hero.position().plus(new Vec3(move.x() * step.dt(), 0, 0));
    return new Hero(
        position,
        move.yaw(),
        hero.platform(),
        hero.secret() + 1,
        move.tool(),
        move.stance(),
        hero.bag());
  }

  private static Dart fly(Dart dart, Step step) {
    if (dart.age() > 5) {
      step.remove();
    }
    return new Dart(dart.position().plus(new Vec3(0, 0, 1)), dart.age() + 1);
  }

  private static Lift rise(Lift lift, Step step) {
    return new Lift(lift.position().plus(new Vec3(0, step.dt(), 0)), lift.turn(), lift.name());
  }
}
