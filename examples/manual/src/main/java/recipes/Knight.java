package recipes;

import dev.netcode.field.Degrees;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.server.ServerEntity;
import io.soabase.recordbuilder.core.RecordBuilder;
import recipes.Walking.Move;

/** A state with twenty components, of which code changes one at a time. */
@RecordBuilder
public record Knight(
    @Position @Quantized(step = 0.01) Vec2 position,
    @OwnerOnly Vec2 velocity,
    int health,
    int maxHealth,
    int mana,
    int maxMana,
    int stamina,
    int armour,
    int strength,
    int agility,
    int wisdom,
    int level,
    @OwnerOnly int experience,
    @OwnerOnly int gold,
    @OwnerOnly int keys,
    int poisonTicks,
    int stunTicks,
    boolean blocking,
    @Degrees float heading,
    @MaxLength(32) String name)
    implements KnightBuilder.With {

  static Knight recruit(String name) {
    return KnightBuilder.builder()
        .name(name)
        .position(Vec2.ZERO)
        .velocity(Vec2.ZERO)
        .health(100)
        .build();
  }

  static Knight walk(Knight knight, Move move, Step step) {
    return knight.withPosition(knight.position().plus(move.stick().times(5 * step.dt())));
  }

  static void hurt(ServerEntity<Knight> knight) {
    knight.set(knight.state().withHealth(knight.state().health() - 10));
  }
}
