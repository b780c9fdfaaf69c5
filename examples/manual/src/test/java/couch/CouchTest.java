package couch;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import couch.Couch.Chest;
import couch.Couch.Hero;
import couch.Couch.Pads;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import org.junit.jupiter.api.Test;

class CouchTest {
  private static final Route ROUTE = Route.roundTrip(ofMillis(80));

  @Test
  void eachPadMovesItsOwnHeroAndEveryHeroIsLabelled() {
    try (Match<Pads> match = Match.start(Couch.server(), 1)) {
      GameClient<Pads> client = match.join(ROUTE).hold(new Pads(Vec2.ZERO, new Vec2(1, 0))).game();
      match.run(ofSeconds(1));
      match.join(ROUTE);
      match.run(ofSeconds(1));
      assertThat(client.allControlled(Hero.class))
          .extracting(hero -> hero.simulated().position().x() > 5)
          .containsExactly(false, true);
      assertThat(client.entities(Hero.class))
          .extracting(hero -> Couch.label(hero, client))
          .containsExactly("you", "you", "player 2", "player 2");
    }
  }

  @Test
  void aLoadedWorldHasItsOldIdsAndGivesOutNoneOfThemAgain() {
    Couch.Save save;
    try (Match<Pads> match = Match.start(Couch.server(), 1)) {
      ServerEntity<Chest> first = match.world().spawn(new Chest(EntityId.NONE));
      match.world().spawn(new Chest(first.id()));
      match.world().spawn(new Chest(EntityId.NONE)).remove();
      save = Couch.save(match.world());
    }
    try (Match<Pads> match =
        Match.start(Couch.server().onStart(world -> Couch.load(world, save)), 1)) {
      assertThat(Couch.save(match.world())).isEqualTo(save);
      assertThat(match.world().spawn(new Chest(EntityId.NONE)).id().value()).isEqualTo(4);
    }
  }

  @Test
  void anOlderClientIsToldWhatItNeeds() {
    Game<Pads> older =
        Game.builder("couch", Pads.class)
            .version("1.3")
            .entity(Hero.class, () -> Couch::walk)
            .build();
    try (Match<Pads> match = Match.start(Couch.server(), 1)) {
      GameClient<Pads> client = match.join(GameClient.builder(older), ROUTE).game();
      match.run(ofSeconds(1));
      assertThat(Couch.explain(client.disconnect()))
          .isEqualTo("You have 1.3. This server needs 1.4.");
    }
  }
}
