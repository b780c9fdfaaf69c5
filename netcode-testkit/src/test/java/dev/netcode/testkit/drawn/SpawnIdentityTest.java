package dev.netcode.testkit.drawn;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A predicted spawn is the same thing on the client and on the server, whenever each makes it. */
class SpawnIdentityTest {
  record Controls(@Press boolean fire, boolean spraying, EntityId steered) {}

  record Gun(int cooldown, int sprayed, int steeredTicks) {}

  record Pellet(@Position Vec2 position, int number, int life) {}

  record Detonate(@MaxLength(2) List<EntityId> shells) {}

  private static final Controls IDLE = new Controls(false, false, EntityId.NONE);
  private static final Game<Controls> GAME =
      Game.builder("pellets", Controls.class)
          .entity(Gun.class, () -> SpawnIdentityTest::shoot)
          .autonomous(Pellet.class, () -> SpawnIdentityTest::fly)
          .message(Detonate.class)
          .build();

  private final Map<EntityView<Pellet>, Set<Integer>> numbersByView = new HashMap<>();
  private final List<EntityId> named = new ArrayList<>();
  private final GameServerBuilder<Controls> server =
      GameServer.builder(GAME)
          .onJoin(player -> player.spawn(new Gun(0, 0, 0)))
          .onMessage(Detonate.class, (player, detonate) -> named.addAll(detonate.shells()));

  @ParameterizedTest
  @ValueSource(ints = {0, 2, 3, 4, 6, 12})
  void fivePelletsKeepTheirViewsWhenTheirPressArrivesLate(int lostDatagrams) {
    try (Match<Controls> match = Match.start(server, lostDatagrams)) {
      MatchClient<Controls> client = settled(match);
      client.link().dropNext(Direction.UP, lostDatagrams);
      watch(client, frame -> new Controls(frame == 0, false, EntityId.NONE));
      match.run(ofMillis(900));

      assertThat(numbersByView.values())
          .containsExactlyInAnyOrder(Set.of(0), Set.of(1), Set.of(2), Set.of(3), Set.of(4));
      assertThat(numbersByView.keySet())
          .allSatisfy(
              view ->
                  assertThat(match.world().find(view.id(), Pellet.class).state().number())
                      .isEqualTo(view.simulated().number()));
    }
  }

  @Test
  void pelletsWhosePressNeverArrivesDisappear() {
    try (Match<Controls> match = Match.start(server, 1)) {
      MatchClient<Controls> client = settled(match);
      client.cut(Direction.UP, ofMillis(800));
      watch(client, frame -> new Controls(frame == 0, false, EntityId.NONE));
      match.run(ofMillis(600));
      assertThat(numbersByView.keySet()).hasSize(5).noneMatch(EntityView::isPresent);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 6})
  void aBurstFromAHeldTriggerKeepsItsViewsWhenItStartsLate(int lostDatagrams) {
    try (Match<Controls> match = Match.start(server, 1)) {
      MatchClient<Controls> client = settled(match);
      client.link().dropNext(Direction.UP, lostDatagrams);
      watch(client, frame -> new Controls(false, true, EntityId.NONE));
      match.run(ofMillis(900));

      // A later one may be taken back for a moment, if it turns out not to have been fired yet.
      assertThat(numbersByView.values())
          .hasSizeGreaterThan(4)
          .containsOnlyOnce(Set.of(0))
          .allMatch(numbers -> numbers.size() == 1);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "6, 0", "6, 10", "40, 0"})
  void theServerFindsAShellThatAClientNamesByItsProvisionalId(int framesLater, int lostDatagrams) {
    try (Match<Controls> match = Match.start(server, 1)) {
      MatchClient<Controls> client = settled(match);
      GameClient<Controls> game = client.game();
      client.link().dropNext(Direction.UP, lostDatagrams);
      EntityId[] shell = {EntityId.NONE};
      watch(
          client,
          frame -> {
            if (shell[0].isNone() && !game.entities(Pellet.class).isEmpty()) {
              shell[0] = game.entities(Pellet.class).get(0).id();
            }
            if (frame == framesLater) {
              game.send(new Detonate(List.of(shell[0])));
            }
            return new Controls(frame == 0, false, frame >= framesLater ? shell[0] : EntityId.NONE);
          });
      match.run(ofMillis(1200));

      EntityId actual = match.world().entities(Pellet.class).get(0).id();
      assertThat(shell[0]).isNotEqualTo(actual);
      assertThat(named).containsExactly(actual);
      assertThat(match.world().players().get(0).input(Controls.class).steered()).isEqualTo(actual);
      assertThat(match.world().entities(Gun.class).get(0).state().steeredTicks()).isGreaterThan(20);
      assertThat(game.find(shell[0], Pellet.class).id()).isEqualTo(actual);
      if (lostDatagrams == 0) {
        assertThat(game.stats().corrections()).isZero();
      }
    }
  }

  private static MatchClient<Controls> settled(Match<Controls> match) {
    MatchClient<Controls> client = match.join(Route.roundTrip(ofMillis(120))).hold(IDLE);
    match.run(ofSeconds(4));
    return client;
  }

  private void watch(MatchClient<Controls> client, IntFunction<Controls> byFrame) {
    int[] frame = {0};
    client.play(
        (view, seconds) -> {
          for (EntityView<Pellet> pellet : view.entities(Pellet.class)) {
            numbersByView
                .computeIfAbsent(pellet, unused -> new HashSet<>())
                .add(pellet.simulated().number());
          }
          return byFrame.apply(frame[0]++);
        });
  }

  private static Gun shoot(Gun gun, Controls controls, Step step) {
    for (int number = 0; controls.fire() && number < 5; number++) {
      step.spawn(new Pellet(Vec2.ZERO, number, 100));
    }
    int steered =
        gun.steeredTicks() + (step.find(controls.steered(), Pellet.class) == null ? 0 : 1);
    if (controls.spraying() && gun.cooldown() == 0) {
      step.spawn(new Pellet(Vec2.ZERO, gun.sprayed(), 100));
      return new Gun(8, gun.sprayed() + 1, steered);
    }
    return new Gun(Math.max(0, gun.cooldown() - 1), gun.sprayed(), steered);
  }

  private static Pellet fly(Pellet pellet, Step step) {
    if (pellet.life() == 0) {
      step.remove();
    }
    return new Pellet(
        pellet.position().plus(new Vec2(0.2f, 0.01f * pellet.number())),
        pellet.number(),
        pellet.life() - 1);
  }
}
