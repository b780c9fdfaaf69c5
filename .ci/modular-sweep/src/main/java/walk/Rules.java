package walk;

import dev.netcode.field.Axis;
import dev.netcode.game.Game;
import dev.netcode.game.Step;

final class Rules {
  record Push(@Axis float x) {}

  record Walker(float x) {}

  static final Game<Push> GAME =
      Game.builder("walk", Push.class).entity(Walker.class, () -> Rules::walk).build();

  private static Walker walk(Walker walker, Push push, Step step) {
    return new Walker(walker.x() + push.x() * step.dt());
  }
}
