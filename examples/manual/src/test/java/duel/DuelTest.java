package duel;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.math.Vec2;
import dev.netcode.testkit.InputScript;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import duel.Duel.Fighter;
import duel.Duel.Move;
import duel.Duel.Rocket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DuelTest {
  @Test
  void aShotHurtsAndIsHeardOnce() {
    List<String> shown = new ArrayList<>();
    try (Match<Move> match = Match.start(Duel.server(), 7)) {
      MatchClient<Move> shooter = match.join(Duel.client(shown::add), Route.LTE);
      MatchClient<Move> target = match.join(Route.BROADBAND);
      match.runUntil(() -> shooter.game().entities(Fighter.class).size() == 2, ofSeconds(5));

      Move shoot = new Move(Vec2.ZERO, Vec2.ZERO, true, false);
      shooter.play(InputScript.builder(Duel.GAME).hold(shoot, ofSeconds(1)).build());
      match.run(ofSeconds(1));
      match.drain();

      assertThat(target.game().controlled(Fighter.class).simulated().health()).isEqualTo(90);
      assertThat(shown).hasSize(1);
    }
  }

  @Test
  void onlyItsOwnerSeesAHiddenRocket() {
    try (Match<Move> match = Match.start(Duel.serverWithHiddenRockets(), 7)) {
      MatchClient<Move> owner = match.join(Route.LAN);
      MatchClient<Move> onlooker = match.join(Route.LAN);
      match.runUntil(() -> owner.game().entities(Fighter.class).size() == 2, ofSeconds(5));

      Move launch = new Move(Vec2.ZERO, new Vec2(1, 0), false, true);
      owner.play(InputScript.builder(Duel.GAME).hold(launch, ofSeconds(1)).build());
      match.run(ofSeconds(1).dividedBy(2));

      assertThat(owner.game().entities(Rocket.class)).hasSize(1);
      assertThat(onlooker.game().entities(Rocket.class)).isEmpty();
    }
  }
}
