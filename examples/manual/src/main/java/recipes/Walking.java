package recipes;

import dev.netcode.field.Axis;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;

/** The game to which each recipe adds: heroes who walk. */
public final class Walking {
  public record Move(@Axis Vec2 stick) {}

  public record Hero(@Position Vec2 position) {}

  private Walking() {}

  static Game.Builder<Move> game(String name) {
    return Game.builder(name, Move.class).entity(Hero.class, () -> Walking::walk);
  }

  static Hero walk(Hero hero, Move move, Step step) {
    return new Hero(hero.position().plus(move.stick().limitedTo(1).times(5 * step.dt())));
  }
}
