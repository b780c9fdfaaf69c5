package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.Departure;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.whole.Range.Bullet;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PredictedSpawnTest {
  private final List<Integer> appeared = new ArrayList<>();
  private final List<Integer> removed = new ArrayList<>();
  private final GameClientBuilder<Move> client =
      GameClient.builder(Range.GAME)
          .onAppear(Bullet.class, bullet -> appeared.add(bullet.simulated().serial()))
          .onDisappear(
              Bullet.class,
              (bullet, why) ->
                  removed.add(why == Departure.REMOVED ? bullet.simulated().serial() : -1));

  @Test
  void aBulletAppearsAtOnceAndKeepsItsViewWhenConfirmed() {
    try (Match<Move> match = Match.start(Range.server(), 1)) {
      MatchClient<Move> shooter = match.join(client, lag(150));
      MatchClient<Move> onlooker = match.join(lag(150));
      match.run(ofSeconds(2));
      shooter.play(Range.fireOnce(60));
      match.run(ofMillis(40));
      EntityView<Bullet> bullet = shooter.game().entities(Bullet.class).get(0);
      assertThat(match.world().entities(Bullet.class)).isEmpty();

      match.run(ofMillis(400));
      assertThat(shooter.game().entities(Bullet.class)).containsExactly(bullet);
      assertThat(bullet.id()).isEqualTo(match.world().entities(Bullet.class).get(0).id());
      assertThat(bullet.isPredicted()).isTrue();
      assertThat(onlooker.game().find(bullet.id(), Bullet.class).isPredicted()).isFalse();

      match.run(ofSeconds(2));
      assertThat(bullet.isPresent()).isFalse();
      assertThat(shooter.game().stats().corrections()).isZero();
    }
    assertThat(appeared).containsExactly(60);
    assertThat(removed).containsExactly(60);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void bulletsOfAnyLifeAreNeverDoubledAndTheRefusedOneIsRemovedOnce(boolean forcedReplays) {
    List<Integer> onServer = new ArrayList<>();
    var server =
        Range.server()
            .onEvent(Range.Shot.class, (hero, shot) -> onServer.add(shot.life()))
            .onTick(
                world -> {
                  for (ServerEntity<Hero> hero : world.entities(Hero.class)) {
                    // The client learns that it was out of ammunition only after it has fired.
                    boolean jammed = hero.player().input(Move.class).life() == 15;
                    if (jammed || forcedReplays || hero.state().ammo() == 0) {
                      hero.set(hero.state().withAmmo(jammed ? 0 : 1000 + (int) world.tick()));
                    }
                  }
                });
    try (Match<Move> match = Match.start(server, 2)) {
      MatchClient<Move> shooter = match.join(client, lag(150));
      match.run(ofSeconds(2));
      for (int life = 1; life <= 20; life++) {
        shooter.hold(new Move(0, false, life));
        match.run(ofMillis(50));
        shooter.play(Range.fireOnce(life));
        for (int frame = 0; frame < (life == 15 ? 2 : 12); frame++) {
          match.run(ofMillis(17));
          assertThat(shooter.game().entities(Bullet.class))
              .extracting(bullet -> bullet.simulated().serial())
              .doesNotHaveDuplicates();
        }
        shooter.hold(Move.IDLE);
        match.run(ofMillis(life == 15 ? 300 : 0));
      }
      match.run(ofSeconds(1));
    }
    List<Integer> all = IntStream.rangeClosed(1, 20).boxed().toList();
    assertThat(onServer).hasSize(19).doesNotContain(15);
    assertThat(appeared).isEqualTo(all);
    assertThat(removed).containsExactlyInAnyOrderElementsOf(all);
  }
}
