package chase;

import dev.netcode.field.Axis;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;

public final class Rules {
  public record Move(@Axis Vec2 stick, @Press boolean dash) {}

  public record Runner(@Position @Quantized(step = 0.01) Vec2 position, Vec2 velocity) {}

  public static final Game<Move> GAME =
      Game.builder("chase", Move.class).entity(Runner.class, () -> Rules::run).build();

  static Runner run(Runner runner, Move move, Step step) {
    Vec2 wanted = move.stick().times(5);
    Vec2 velocity = move.dash() ? wanted.times(4) : runner.velocity().lerp(wanted, 8 * step.dt());
    return new Runner(runner.position().plus(velocity.times(step.dt())), velocity);
  }

  private Rules() {}
}
