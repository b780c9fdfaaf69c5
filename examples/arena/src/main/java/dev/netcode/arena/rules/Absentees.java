package dev.netcode.arena.rules;

import dev.netcode.arena.rules.Fighter.Profile;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.LinkedHashMap;
import java.util.Map;

/** The scores of players who have left, which they get back if they return in the same round. */
final class Absentees {
  private static final int MAX_REMEMBERED = 64;

  private final Map<String, Score> byIdentity = new LinkedHashMap<>();

  void remember(Player player) {
    ServerEntity<Fighter> fighter = player.controlled(Fighter.class);
    if (fighter == null || player.identity().isEmpty()) {
      return;
    }
    byIdentity.put(
        player.identity(), new Score(fighter.state().profile(), roundEndTick(player.world())));
    if (byIdentity.size() > MAX_REMEMBERED) {
      byIdentity.remove(byIdentity.keySet().iterator().next());
    }
  }

  /** Gives a player their fighter, with the score that they left with. */
  void join(Player player, Referee.Join join) {
    Referee.join(player, join);
    Score score = byIdentity.remove(player.identity());
    ServerEntity<Fighter> fighter = player.controlled(Fighter.class);
    if (score != null && fighter != null && score.roundEndTick == roundEndTick(player.world())) {
      Profile profile = fighter.state().profile();
      fighter.set(
          fighter.state().with(profile.plus(score.profile.kills(), score.profile.deaths())));
    }
  }

  private static long roundEndTick(ServerWorld world) {
    return world.entities(Round.class).get(0).state().endTick();
  }

  private record Score(Profile profile, long roundEndTick) {}
}
