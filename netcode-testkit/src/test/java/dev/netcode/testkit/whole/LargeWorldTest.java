package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.report.Outcome;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.whole.Range.Crate;
import dev.netcode.testkit.whole.Range.Move;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeWorldTest {
  @Test
  void aJoinerThatLosesPartOfTheFirstStateSeesEachEntityOnceAndTheDoorOpen() {
    List<EntityId> appeared = new ArrayList<>();
    List<Integer> heldWhenReady = new ArrayList<>();
    List<MatchClient<Move>> joiner = new ArrayList<>();
    var server =
        scattered(500, false)
            .onReady(
                player -> heldWhenReady.add(joiner.get(0).game().entities(Crate.class).size()));
    try (Match<Move> match = Match.start(server, 1)) {
      ServerEntity<Crate> door = match.world().entities(Crate.class).get(250);
      match.run(ofSeconds(1));
      door.set(new Crate(door.state().position(), true));
      match.run(ofSeconds(5));

      joiner.add(
          match.join(
              GameClient.builder(Range.GAME)
                  .onAppear(Crate.class, crate -> appeared.add(crate.id())),
              lag(100).withBoth(link -> link.withLargestDatagram(1200))));
      joiner
          .get(0)
          .link()
          .dropIf(
              (direction, index, bytes) ->
                  direction == Direction.DOWN && index < 12 && index % 3 == 1);
      match.run(ofSeconds(3));

      assertThat(appeared).hasSize(500).doesNotHaveDuplicates();
      assertThat(heldWhenReady).containsExactly(500);
      assertThat(joiner.get(0).game().entities(Crate.class))
          .filteredOn(crate -> crate.rendered().open())
          .extracting(EntityView::id)
          .containsExactly(door.id());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLateJoinerHasAThousandEntitiesWithinTwoSeconds(boolean moving) {
    for (long seed = 0; seed < 5; seed++) {
      try (Match<Move> match = Match.start(scattered(1000, moving), seed)) {
        match.run(ofMillis(500));
        GameClient<Move> joiner = match.join(lag(100).withLoss(0.05)).game();
        match.run(ofSeconds(2));
        assertThat(joiner.entities(Crate.class)).as("seed %d", seed).hasSize(1000);
      }
    }
  }

  @Test
  void onANarrowLinkTheQueueStaysShortNothingStarvesAndOwnMovementIsReconciled() {
    int[] reconciled = {0};
    List<Long> queueingNanos = new ArrayList<>();
    try (Match<Move> match = Match.start(scattered(1000, true), 2)) {
      var client =
          GameClient.builder(Range.GAME)
              .onTick(report -> reconciled[0] += report.outcome() == Outcome.NONE ? 0 : 1);
      MatchClient<Move> viewer =
          match
              .join(client, lag(100).withDown(link -> link.withBandwidth(256_000, 256_000)))
              .hold(Move.RUN)
              .frameRate(240);
      match.run(ofSeconds(6));
      viewer
          .link()
          .observe(
              datagram -> {
                if (datagram.direction() == Direction.DOWN) {
                  queueingNanos.add(
                      datagram.arrivalNanos().orElseThrow() - datagram.sentNanos() - 50_000_000);
                }
              });
      reconciled[0] = 0;
      long received = viewer.game().stats().bytesReceived();
      for (int second = 0; second < 10; second++) {
        List<Crate> before =
            viewer.game().entities(Crate.class).stream().map(EntityView::simulated).toList();
        match.run(ofSeconds(1));
        assertThat(viewer.game().entities(Crate.class))
            .hasSize(1000)
            .noneMatch(crate -> before.get((int) crate.id().value() - 1).equals(crate.simulated()));
      }

      assertThat(queueingNanos).allMatch(nanos -> nanos < 100_000_000);
      assertThat(reconciled[0]).isGreaterThanOrEqualTo(298);
      assertThat(viewer.game().stats().bytesReceived() - received)
          .isGreaterThan(10 * 32_000 * 7 / 10);
      assertThat(viewer.game().stats().corrections()).isZero();
    }
  }

  @Test
  void anEntityThatComesIntoViewOnAShortBudgetMovesFromTheStart() {
    try (Match<Move> match = Match.start(scattered(300, true).bytesPerSecond(8_000), 2)) {
      MatchClient<Move> viewer = match.join(lag(40));
      match.run(ofSeconds(6));
      EntityId id = match.world().spawn(Crate.at(3, 3)).id();
      match.runUntil(() -> viewer.game().find(id, Crate.class) != null, ofSeconds(3));
      Crate first = viewer.game().find(id, Crate.class).rendered();
      match.run(ofMillis(150));

      assertThat(viewer.game().find(id, Crate.class).rendered()).isNotEqualTo(first);
    }
  }

  @Test
  void whenNotAllFitsAKindOfHigherPriorityIsSentMoreOften() {
    var server =
        scattered(600, true)
            .bytesPerSecond(8_000)
            .priority(Range.Score.class, 10)
            .onStart(world -> world.spawn(new Range.Score(0)))
            .onTick(
                world ->
                    world
                        .entities(Range.Score.class)
                        .get(0)
                        .set(new Range.Score((int) world.tick())));
    try (Match<Move> match = Match.start(server, 3)) {
      GameClient<Move> client = match.join(lag(50)).game();
      match.run(ofSeconds(5));
      Set<Object> scores = new HashSet<>();
      Set<Object> crates = new HashSet<>();
      for (int sample = 0; sample < 150; sample++) {
        match.run(ofMillis(33));
        scores.add(client.entities(Range.Score.class).get(0).simulated());
        crates.add(client.entities(Crate.class).get(0).simulated());
      }
      assertThat(crates).hasSizeGreaterThan(3);
      assertThat(scores).hasSizeGreaterThan(5 * crates.size());
    }
  }

  @Test
  void theLargestUnreliableMessageGetsItsTurnWhenEntitiesWantTheWholeBudget() {
    List<Integer> received = new ArrayList<>();
    try (Match<Move> match = Match.start(scattered(600, true).bytesPerSecond(16_000), 4)) {
      match.join(
          GameClient.builder(Range.GAME)
              .onMessage(Range.Parcel.class, parcel -> received.add(parcel.number())),
          lag(50));
      match.run(ofSeconds(3));
      Range.player(match, 0).sendUnreliable(Range.Parcel.of(1, 990));
      match.run(ofMillis(600));
    }
    assertThat(received).containsExactly(1);
  }

  private static GameServerBuilder<Move> scattered(int crates, boolean moving) {
    SplittableRandom random = new SplittableRandom(crates);
    return Range.server()
        .onStart(
            world -> {
              for (int count = 0; count < crates; count++) {
                world.spawn(Crate.at(random.nextFloat(-200, 200), random.nextFloat(-200, 200)));
              }
            })
        .onTick(
            world -> {
              for (ServerEntity<Crate> crate :
                  moving ? world.entities(Crate.class) : List.<ServerEntity<Crate>>of()) {
                Crate now = crate.state();
                crate.set(
                    Crate.at(
                        now.position().x() + random.nextFloat(0.01f, 0.3f),
                        now.position().z() + random.nextFloat(-0.3f, 0.3f)));
              }
            });
  }
}
