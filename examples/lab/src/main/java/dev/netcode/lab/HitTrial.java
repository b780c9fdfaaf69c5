package dev.netcode.lab;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.lab.Gallery.Shot;
import dev.netcode.lab.Gallery.Target;
import dev.netcode.lab.Gallery.Trigger;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A client shoots at the targets that it draws, and the server judges each shot twice. */
final class HitTrial {
  private static final Duration WARM_UP = Duration.ofSeconds(3);
  private static final Duration LENGTH = Duration.ofMinutes(4);
  // Not a multiple of the tick, so that shots fall at every phase of it.
  private static final double SECONDS_BETWEEN_SHOTS = 0.113;
  private static final double FRAME_RATE = 144;

  private final List<EntityId> clientVerdicts = new ArrayList<>();
  private int agreedWithRewind;
  private int agreedWithoutRewind;

  private HitTrial() {}

  /** A shot that never reaches the server counts as a disagreement. */
  record Figures(int shots, double agreementShare, double agreementShareWithoutRewind) {}

  static Figures run(Route route, long seed) {
    HitTrial trial = new HitTrial();
    var server =
        GameServer.builder(Gallery.GAME)
            .seed(seed)
            .onStart(HitTrial::placeTargets)
            .onJoin(player -> player.spawn(new Gallery.Gun(0)))
            .onEvent(
                Shot.class, (gun, shot) -> trial.judge(Objects.requireNonNull(gun.player()), shot));
    try (Match<Trigger> match = Match.start(server, seed)) {
      MatchClient<Trigger> shooter = match.join(route).frameRate(FRAME_RATE);
      match.run(WARM_UP);
      shooter.play(trial::shoot);
      match.run(LENGTH);
      shooter.hold(Gallery.GAME.blankInput());
      match.run(WARM_UP);
    }
    int shots = trial.clientVerdicts.size();
    return new Figures(
        shots, (double) trial.agreedWithRewind / shots, (double) trial.agreedWithoutRewind / shots);
  }

  private static void placeTargets(ServerWorld world) {
    for (int row = 0; row < Gallery.TARGETS; row++) {
      world.spawn(new Target(new Vec2(0, 10 + 3 * row), row % 2 == 0));
    }
  }

  private Trigger shoot(GameClient<Trigger> view, double seconds) {
    int number = clientVerdicts.size();
    List<EntityView<Target>> targets = view.entities(Target.class);
    if (seconds < number * SECONDS_BETWEEN_SHOTS || targets.isEmpty()) {
      return Gallery.GAME.blankInput();
    }
    Vec2 aim = targets.get(number % targets.size()).rendered().position();
    List<Drawn> drawn =
        targets.stream().map(target -> new Drawn(target.id(), target.rendered())).toList();
    clientVerdicts.add(Gallery.hit(aim, drawn));
    return new Trigger(true, aim, number);
  }

  private void judge(Player shooter, Shot shot) {
    EntityId expected = clientVerdicts.get(shot.number());
    agreedWithRewind +=
        Gallery.hit(shot.aim(), shooter.rewind(Target.class)).equals(expected) ? 1 : 0;
    agreedWithoutRewind +=
        Gallery.hit(shot.aim(), shooter.world().entities(Target.class)).equals(expected) ? 1 : 0;
  }

  private record Drawn(EntityId id, Target state) implements Entity<Target> {}
}
