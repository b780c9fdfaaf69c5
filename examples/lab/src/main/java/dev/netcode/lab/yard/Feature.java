package dev.netcode.lab.yard;

import dev.netcode.math.Vec3;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.MatchObserver;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One use of the library: the server code that makes it, and the check of what comes of it. */
abstract class Feature implements MatchObserver<Move> {
  final Referee referee;
  final Settings settings;
  final RandomGenerator random;

  Feature(Referee referee) {
    this.referee = referee;
    settings = referee.settings;
    random = referee.splitRandom();
  }

  /** Says whether something that happens about once in so many seconds does so in this tick. */
  final boolean aboutEvery(double seconds) {
    return referee.isPlaying() && random.nextDouble(seconds * settings.tickRate()) < 1;
  }

  /** Returns a player or, as often as any one of them, null. */
  final @Nullable Player anyoneOrNobody(ServerWorld world) {
    int index = random.nextInt(world.players().size() + 1);
    return index == world.players().size() ? null : world.players().get(index);
  }

  final Vec3 somewhereWithin(float reach) {
    return new Vec3(random.nextFloat(-reach, reach), random.nextFloat(-reach, reach), 0);
  }

  static <S> ServerEntity<S> only(ServerWorld world, Class<S> kind) {
    return world.entities(kind).get(0);
  }

  /** Keeps the one entity of a kind from leaving with its player. */
  static void keep(Class<?> kind, Player leaver) {
    ServerEntity<?> entity = only(leaver.world(), kind);
    if (entity.player() == leaver) {
      entity.setOwner(null);
    }
  }
}
