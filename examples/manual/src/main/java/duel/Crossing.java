package duel;

import dev.netcode.field.Axis;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.RidesOn;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;

/** The game that the page on moving platforms is about. */
public final class Crossing {
  public record Move(@Axis Vec2 stick) {}

  public record Ferry(@Position Vec2 position, Vec2 velocity) {}

  public record Passenger(@Position Vec2 position, @RidesOn EntityId ferry) {}

  public static final Game<Move> GAME =
      Game.builder("crossing", Move.class)
          .autonomous(Ferry.class, () -> Crossing::sail)
          .predictEverywhere(Ferry.class)
          .entity(Passenger.class, () -> Crossing::walk)
          .build();

  private Crossing() {}

  static Ferry sail(Ferry ferry, Step step) {
    return new Ferry(ferry.position().plus(ferry.velocity().times(step.dt())), ferry.velocity());
  }

  static Passenger walk(Passenger passenger, Move move, Step step) {
    Ferry ferry = step.find(passenger.ferry(), Ferry.class);
    Vec2 velocity = move.stick().plus(ferry == null ? Vec2.ZERO : ferry.velocity());
    return new Passenger(passenger.position().plus(velocity.times(step.dt())), passenger.ferry());
  }
}
