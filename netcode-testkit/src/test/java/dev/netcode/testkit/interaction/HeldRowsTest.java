package dev.netcode.testkit.interaction;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.math.Vec2;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.interaction.Brawl.Act;
import dev.netcode.testkit.interaction.Brawl.Crate;
import dev.netcode.testkit.interaction.Brawl.Monster;
import dev.netcode.testkit.network.Route;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * The server must know exactly which rows a client holds. The match compares each rewind with what
 * was drawn, and fails if they differ.
 */
class HeldRowsTest {
  private static final int MONSTERS = 16;

  private final Random random = new Random(1);
  private int rewinds;

  @Test
  void aDatagramThatCannotBeReadToItsEndLeavesNoRows() {
    GameServerBuilder<Act> server =
        server()
            .onTick(
                world -> {
                  world.entities(Monster.class).forEach(this::stagger);
                  // Newcomers have baselines of their own, and come last in a datagram.
                  if (world.tick() % 2 == 0) {
                    world.spawn(Crate.at(0, 0));
                  }
                  if (world.entities(Crate.class).size() > 5) {
                    world.entities(Crate.class).get(0).remove();
                  }
                  world.entities(Crate.class).forEach(this::scatter);
                });

    // The second client shares the older baselines of the first as its defaults.
    shoot(
        server,
        Route.roundTrip(ofMillis(20)).withDown(link -> link.withLoss(0.1)),
        Route.roundTrip(ofMillis(40)).withDown(link -> link.withLoss(0.015)));

    assertThat(rewinds).isGreaterThan(80);
  }

  @Test
  void eachOfTwoRestsIsRememberedOnAShortBudget() {
    GameServerBuilder<Act> server =
        server()
            .bytesPerSecond(8_000)
            .onStart(
                world -> {
                  for (int crate = 0; crate < 40; crate++) {
                    world.spawn(Crate.at(0, 0));
                  }
                })
            .onTick(
                world -> {
                  for (ServerEntity<Monster> monster : world.entities(Monster.class)) {
                    long phase = (world.tick() + 7 * monster.id().value()) % 150;
                    if (phase < 8 || (phase >= 44 && phase < 52)) {
                      stagger(monster);
                    }
                  }
                  world.entities(Crate.class).forEach(this::scatter);
                });

    shoot(server, Route.roundTrip(ofMillis(200)));

    assertThat(rewinds).isGreaterThan(80);
  }

  private GameServerBuilder<Act> server() {
    return Brawl.server(Brawl.entities().snapshotRate(60))
        .onStart(
            world -> {
              for (int monster = 0; monster < MONSTERS; monster++) {
                world.spawn(new Monster(new Vec2(5, monster), 0));
              }
            })
        .onTick(this::rewind);
  }

  /** Joins a client by each route, and has the last one shoot in every other frame. */
  private static void shoot(GameServerBuilder<Act> server, Route... routes) {
    try (Match<Act> match = Brawl.start(server, 2)) {
      int[] frames = {0};
      Arrays.stream(routes).forEach(match::join);
      match
          .clients()
          .get(routes.length - 1)
          .play((game, seconds) -> new Act(Vec2.ZERO, false, frames[0]++ % 2 == 0, Vec2.ZERO));
      match.run(ofSeconds(4));
    }
  }

  private void rewind(ServerWorld world) {
    for (Player player : world.players()) {
      if (player.input(Act.class).shoot() && !player.rewind(Monster.class).isEmpty()) {
        rewinds++;
      }
    }
  }

  private void stagger(ServerEntity<Monster> monster) {
    monster.set(new Monster(monster.state().position().plus(new Vec2(random.nextFloat(), 0)), 0));
  }

  private void scatter(ServerEntity<Crate> crate) {
    crate.set(Crate.at(random.nextFloat(20), random.nextFloat(20)));
  }
}
