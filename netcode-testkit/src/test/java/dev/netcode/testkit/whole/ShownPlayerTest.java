package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.whole.Range.Bullet;
import dev.netcode.testkit.whole.Range.Crate;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Shot;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShownPlayerTest {
  @ParameterizedTest
  @ValueSource(strings = {"delayed", "everywhere", "nearby"})
  void everyViewFollowsTheOwnerOfAnEntityAtRest(String prediction) {
    Game<Move> game =
        Range.game(
            builder ->
                switch (prediction) {
                  case "everywhere" ->
                      builder.showPlayer(Crate.class).predictEverywhere(Crate.class);
                  case "nearby" -> builder.showPlayer(Crate.class).predictWithin(Crate.class, 10);
                  default -> builder.showPlayer(Crate.class);
                });
    try (Match<Move> match = Match.start(Range.server(game), 1)) {
      ServerEntity<Crate> crate = match.world().spawn(Crate.at(1, 0));
      for (int count = 0; count < 3; count++) {
        match.join(lag(80).withLoss(0.05));
      }
      match.run(ofSeconds(2));
      for (Player owner : Arrays.asList(Range.player(match, 0), Range.player(match, 1), null)) {
        crate.setOwner(owner);
        match.run(ofSeconds(1));
        assertThat(match.clients())
            .extracting(client -> client.game().find(crate.id(), Crate.class).playerId())
            .containsOnly(owner == null ? 0 : owner.id());
      }
      match.drain();
    }
  }

  @Test
  void aDelayedViewChangesPlayerWhenTheDrawingGetsThereAndKeepsItOnceGone() {
    try (Match<Move> match =
        Match.start(Range.server(Range.game(builder -> builder.showPlayer(Hero.class))), 2)) {
      ServerEntity<Hero> car = match.world().spawn(Hero.at(5));
      GameClient<Move> onlooker = match.join(lag(20)).game();
      match.run(ofSeconds(1));
      GameClient<Move> driver = match.join(lag(20)).game();
      match.run(ofSeconds(1));
      EntityView<Hero> view = onlooker.find(car.id(), Hero.class);
      long before = match.world().tick();
      Range.player(match, 1).control(car);
      match.runUntil(() -> view.playerId() == driver.playerId(), ofSeconds(1));
      assertThat(onlooker.viewTick()).isBetween(before + 1.0, before + 4.0);

      car.remove();
      match.runUntil(() -> !view.isPresent(), ofSeconds(1));
      assertThat(view.playerId()).isEqualTo(driver.playerId());
    }
  }

  @Test
  void aPredictedSpawnShowsItsPlayerAtOnceAndOtherKindsShowNone() {
    try (Match<Move> match =
        Match.start(Range.server(Range.game(builder -> builder.showPlayer(Bullet.class))), 3)) {
      MatchClient<Move> shooter = match.join(lag(200));
      GameClient<Move> client = shooter.game();
      match.run(ofSeconds(2));
      shooter.play(Range.fireOnce(100));
      match.run(ofMillis(50));
      assertThat(match.world().entities(Bullet.class)).isEmpty();
      assertThat(client.entities(Bullet.class))
          .extracting(EntityView::playerId)
          .containsExactly(client.playerId());
      assertThatThrownBy(() -> client.controlled(Hero.class).playerId())
          .hasMessageContaining("Add .showPlayer(Hero.class)");
    }
    assertThatThrownBy(() -> Range.game(builder -> builder.showPlayer(Shot.class)))
        .hasMessageContaining("Shot is to show its player but not registered");
  }
}
