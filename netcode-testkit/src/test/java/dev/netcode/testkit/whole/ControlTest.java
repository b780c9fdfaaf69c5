package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.whole.Range.Crate;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Score;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ControlTest {
  private final List<String> calls = new ArrayList<>();

  @Test
  void aVehicleKeepsItsViewThroughHandOversAndItsSecretsGoOnlyToItsDriver() {
    var client =
        GameClient.builder(Range.GAME)
            .onAppear(Hero.class, hero -> calls.add("appear " + hero.id().value()))
            .onDisappear(Hero.class, (hero, why) -> calls.add(why + " " + hero.id().value()));
    try (Match<Move> match = Match.start(Range.server(), 1)) {
      ServerEntity<Hero> car = match.world().spawn(Hero.at(10).withAmmo(7));
      MatchClient<Move> driver = match.join(client, lag(100)).hold(Move.RUN);
      match.run(ofSeconds(1));
      EntityView<Hero> carView = driver.game().find(car.id(), Hero.class);
      ServerEntity<Hero> body = Range.hero(match, 0);
      assertThat(carView.simulated().ammo()).isZero();

      Range.player(match, 0).control(car);
      Hero parked = body.state();
      match.run(ofSeconds(1));
      assertThat(driver.game().controlled(Hero.class)).isSameAs(carView);
      assertThat(carView.simulated().ammo()).isEqualTo(7);
      assertThat(car.state().position().x()).isGreaterThan(15);
      assertThat(body.state()).isEqualTo(parked);
      assertThat(driver.game().find(body.id(), Hero.class).simulated()).isEqualTo(parked);

      Range.player(match, 0).control(body);
      match.run(ofSeconds(1));
      assertThat(driver.game().find(car.id(), Hero.class)).isSameAs(carView);
      assertThat(carView.isPredicted()).isFalse();
      assertThat(carView.simulated().ammo()).isZero();
      assertThat(calls).containsExactlyInAnyOrder("appear 1", "appear 2");
    }
  }

  @Test
  void aSpectatorSeesWhatItWatchesAndThenRespawnsOnANewMap() {
    try (Match<Move> match = Match.start(Range.server().interestRadius(20), 2)) {
      ServerEntity<Crate> far = match.world().spawn(Crate.at(500, 0));
      match.world().spawn(new Score(3));
      GameClient<Move> client = match.join(lag(100)).game();
      match.run(ofSeconds(1));
      Player player = Range.player(match, 0);
      assertThat(client.entities(Crate.class)).isEmpty();

      Range.hero(match, 0).remove();
      player.watch(far);
      match.run(ofSeconds(1));
      assertThat(client.controlled(Hero.class)).isNull();
      assertThat(client.entities(Crate.class)).extracting(EntityView::id).containsExactly(far.id());

      far.remove();
      ServerEntity<Crate> fresh = match.world().spawn(Crate.at(-300, 1));
      ServerEntity<Hero> reborn = player.spawn(Hero.at(-300));
      match.run(ofSeconds(1));
      assertThat(client.controlled(Hero.class).id()).isEqualTo(reborn.id());
      assertThat(client.entities(Crate.class))
          .extracting(EntityView::id)
          .containsExactly(fresh.id());
      assertThat(client.entities(Score.class))
          .extracting(EntityView::rendered)
          .containsExactly(new Score(3));
      assertThat(client.stats().resets()).isZero();
      assertThatThrownBy(() -> player.control(fresh)).hasMessageContaining("Crate takes no input");
    }
  }

  @Test
  void hooksRunInTheStatedOrderAndAPlayersEntitiesGoAfterLeaving() {
    var server =
        GameServer.builder(Range.GAME)
            .onStart(world -> calls.add("start"))
            .onJoin(player -> calls.add("join " + player.spawn(Hero.at(0)).id().value()))
            .onReady(player -> calls.add("ready"))
            .onEvent(
                Range.Shot.class,
                (hero, shot) -> {
                  calls.add("event");
                  hero.player().kick("No shooting.");
                })
            .onTick(
                world -> {
                  if (calls.get(calls.size() - 1).equals("event")) {
                    calls.add("tick");
                  }
                })
            .onLeave(
                (player, why) ->
                    calls.add("leave " + why + " " + player.world().entities(Hero.class).size()));
    try (Match<Move> match = Match.start(server, 3)) {
      MatchClient<Move> client = match.join(lag(50));
      match.run(ofSeconds(1));
      client.play(Range.fireOnce(200));
      match.run(ofSeconds(1));

      assertThat(calls)
          .containsExactly(
              "start", "join 1", "ready", "event", "tick", "leave KICKED: No shooting. 1");
      assertThat(match.world().entities(Hero.class)).isEmpty();
      assertThat(match.world().entities(Range.Bullet.class)).isEmpty();
    }
  }
}
