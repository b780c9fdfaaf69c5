package dev.netcode.testkit.interaction;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.game.Entity;
import dev.netcode.game.Member;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.interaction.Brawl.Act;
import dev.netcode.testkit.interaction.Brawl.Crate;
import dev.netcode.testkit.interaction.Brawl.Hero;
import dev.netcode.testkit.interaction.Brawl.Hit;
import dev.netcode.testkit.interaction.Brawl.Monster;
import dev.netcode.testkit.network.Route;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * On a short budget an entity can come back into view, and even leave again, before the despawn of
 * its first visit has arrived. Here a monster's health is the number of its visit.
 */
class ReturnToViewTest {
  private static final int CRATES = 150;
  private static final int MONSTERS = 16;
  private static final int FIRST_VISIT = 50;
  private static final int SECOND_VISIT = 100;
  private static final int VISIT_TICKS = 40;

  private final Random random = new Random(1);
  private final Set<Integer> visitsSeenEarly = new HashSet<>();
  private final Set<Integer> visitsSeenLate = new HashSet<>();

  @Test
  void aShotIsNeverJudgedAgainstAnEarlierVisit() {
    GameServerBuilder<Act> server =
        Brawl.server(Brawl.entities().world(() -> this::look))
            .bytesPerSecond(8_000)
            .priority(Monster.class, 0.001f)
            .visibility(
                (player, entity) ->
                    !(entity.state() instanceof Monster) || isVisit(player.world().tick()))
            .onStart(ReturnToViewTest::populate)
            .onTick(this::move);
    // This seed loses despawns of the first visit, so that those of the second overtake them.
    try (Match<Act> match = Brawl.start(server, 6)) {
      int[] frames = {0};
      match
          .join(Route.roundTrip(ofMillis(60)).withLoss(0.15))
          .play((game, seconds) -> new Act(Vec2.ZERO, false, frames[0]++ % 4 == 0, Vec2.ZERO));
      match.run(ofSeconds(6));
    }

    assertThat(visitsSeenEarly).contains(1);
    assertThat(visitsSeenLate).containsExactly(2);
  }

  private static boolean isVisit(long tick) {
    long since = tick - (tick < SECOND_VISIT ? FIRST_VISIT : SECOND_VISIT);
    return since >= 0 && since < VISIT_TICKS;
  }

  private static void populate(ServerWorld world) {
    for (int monster = 0; monster < MONSTERS; monster++) {
      world.spawn(new Monster(new Vec2(5, monster), 0));
    }
    for (int crate = 0; crate < CRATES; crate++) {
      world.spawn(Crate.at(0, 0));
    }
  }

  private void move(ServerWorld world) {
    for (ServerEntity<Crate> crate : world.entities(Crate.class)) {
      crate.set(Crate.at(random.nextFloat(20), random.nextFloat(20)));
    }
    if (world.tick() == FIRST_VISIT || world.tick() == SECOND_VISIT) {
      for (ServerEntity<Monster> monster : world.entities(Monster.class)) {
        monster.set(new Monster(monster.state().position(), monster.state().health() + 1));
        // An event takes its entity's introduction to the head of the queue.
        monster.emit(new Hit(monster.id()));
      }
    }
  }

  /** Runs on the client and on the server. By the end of the second visit all have been drawn. */
  private void look(WorldStep<Act> world) {
    Set<Integer> visits =
        world.tick() < SECOND_VISIT + VISIT_TICKS ? visitsSeenEarly : visitsSeenLate;
    for (Member<Hero> hero : world.entities(Hero.class)) {
      if (world.input(hero).shoot()) {
        for (Entity<Monster> seen : world.seenBy(hero, Monster.class)) {
          visits.add(seen.state().health());
        }
      }
    }
  }
}
