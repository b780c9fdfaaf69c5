package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;

/** Fields that jump between two values are never drawn beyond them. */
final class Gauges extends Feature {
  private static final Gauge LOW = new Gauge(new Vec2(0, 3), 10);
  private static final Gauge HIGH = new Gauge(new Vec2(2, 3), 100);
  private static final float ROUNDING = 0.02f;

  record Gauge(
      @Position @Quantized(step = 0.01) Vec2 position,
      @Quantized(step = 0.5, min = 0, max = 100) float health) {}

  Gauges(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.entity(Gauge.class);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onStart(world -> world.spawn(LOW)).onTick(this::flip);
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    for (EntityView<Gauge> view : client.game().entities(Gauge.class)) {
      Gauge drawn = view.rendered();
      if (isOutside(drawn.health(), LOW.health(), HIGH.health())
          || isOutside(drawn.position().x(), LOW.position().x(), HIGH.position().x())) {
        referee.foul("A jump was drawn too far by %s: %s.", client, drawn);
      }
    }
  }

  private void flip(ServerWorld world) {
    if (aboutEvery(0.3)) {
      ServerEntity<Gauge> gauge = only(world, Gauge.class);
      gauge.set(gauge.state().equals(LOW) ? HIGH : LOW);
    }
  }

  private static boolean isOutside(float value, float least, float most) {
    return value < least - ROUNDING || value > most + ROUNDING;
  }
}
