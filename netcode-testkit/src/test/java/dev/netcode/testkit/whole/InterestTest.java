package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.whole.Range.Crate;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class InterestTest {
  private final List<String> calls = new ArrayList<>();
  private final GameClientBuilder<Move> client =
      GameClient.builder(Range.GAME)
          .onAppear(Crate.class, crate -> calls.add("appear " + crate.id().value()))
          .onDisappear(Crate.class, (crate, why) -> calls.add(why + " " + crate.id().value()))
          .onEvent(Range.Shot.class, shot -> calls.add("event " + shot.event().life()));

  @Test
  void aRestingCrateStaysCostsNothingAndLeavesAndReturnsOnce() {
    try (Match<Move> match = Match.start(Range.server().interestRadius(10), 1)) {
      ServerEntity<Crate> crate = match.world().spawn(Crate.at(0, 0));
      MatchClient<Move> walker = match.join(client, lag(100));
      match.run(ofSeconds(2));
      double spent = walker.game().bytesByUse().get("(entity ids and repair)");
      match.run(ofSeconds(60));
      assertThat(calls).containsExactly("appear 1");
      // What is left is the section's own header and end mark.
      assertThat(walker.game().bytesByUse().get("(entity ids and repair)") - spent)
          .isLessThan(60 * 30 * 3);

      walker.hold(Move.RUN);
      match.runUntil(() -> Range.hero(match, 0).state().position().x() > 9.4, ofSeconds(5));
      // Back and forth across the radius, but within a tenth of it.
      walker.play(
          (view, seconds) ->
              new Move(
                  view.controlled(Hero.class).simulated().position().x() > 10 ? -1 : 1, false, 0));
      match.run(ofSeconds(3));
      assertThat(calls).containsExactly("appear 1");

      walker.hold(Move.RUN);
      match.run(ofSeconds(1));
      walker.hold(new Move(-1, false, 0));
      match.run(ofSeconds(2));
      crate.remove();
      match.run(ofSeconds(1));
      assertThat(calls).containsExactly("appear 1", "OUT_OF_VIEW 1", "appear 1", "REMOVED 1");
    }
  }

  @Test
  void nothingOfAHiddenEntityLeavesTheServer() {
    assertThat(datagramsWhileHiding(17)).isEqualTo(datagramsWhileHiding(4242));
    assertThat(calls).containsExactly("appear 1", "OUT_OF_VIEW 1", "appear 1", "OUT_OF_VIEW 1");
  }

  /** Returns all that a client is sent while a secret is kept from it in three ways. */
  private List<String> datagramsWhileHiding(int secret) {
    List<String> datagrams = new ArrayList<>();
    var server =
        Range.server()
            .interestRadius(50)
            .visibility(
                (player, entity) -> !(entity.state() instanceof Crate crate && crate.open()));
    try (Match<Move> match = Match.start(server, 2)) {
      ServerEntity<Crate> filtered = match.world().spawn(Crate.at(1, 1));
      ServerEntity<Crate> distant = match.world().spawn(Crate.at(secret + 100, 0));
      ServerEntity<Hero> rival = match.world().spawn(Hero.at(2));
      match
          .join(client, lag(50))
          .link()
          .observe(datagram -> datagrams.add(HexFormat.of().formatHex(datagram.bytes())));
      match.run(ofSeconds(1));
      for (int step = 0; step < 20; step++) {
        filtered.set(new Crate(Crate.at(secret % 7, step).position(), true));
        filtered.emit(new Range.Shot(secret));
        distant.emit(new Range.Shot(secret));
        rival.set(rival.state().withAmmo(secret + step));
        match.run(ofMillis(50));
      }
    }
    return datagrams;
  }

  @Test
  void aLateUpdateOfARemovedEntityTouchesNothingThatFollowedIt() {
    try (Match<Move> match = Match.start(Range.server(), 3)) {
      MatchClient<Move> viewer =
          match.join(client, lag(60).withBoth(link -> link.withReordering(0.3, ofMillis(250))));
      match.run(ofSeconds(3));
      List<EntityId> ids = new ArrayList<>();
      viewer.play(
          (view, seconds) -> {
            for (EntityView<Crate> crate : view.entities(Crate.class)) {
              assertThat(crate.rendered().position().z()).isEqualTo(ids.indexOf(crate.id()));
            }
            return Move.IDLE;
          });
      for (int lane = 0; lane < 30; lane++) {
        ServerEntity<Crate> crate = match.world().spawn(Crate.at(0, lane));
        ids.add(crate.id());
        for (int step = 1; step < 20; step++) {
          crate.set(Crate.at(step, lane));
          match.run(ofMillis(17));
        }
        crate.remove();
      }
      match.run(ofSeconds(2));
      assertThat(ids).doesNotHaveDuplicates();
      assertThat(calls).hasSize(60).doesNotHaveDuplicates();
      assertThat(viewer.game().entities(Crate.class)).isEmpty();
    }
  }

  @Test
  void theClientConvergesAfterReorderingAndAcksLostForLongerThanTheHistory() {
    var server =
        Range.server()
            .onTick(
                world ->
                    world
                        .entities(Crate.class)
                        .forEach(
                            crate ->
                                crate.set(
                                    Crate.at(
                                        (float) (Math.min(world.tick(), 500) * crate.id().value()),
                                        0))));
    try (Match<Move> match = Match.start(server, 4)) {
      for (int count = 0; count < 5; count++) {
        match.world().spawn(Crate.at(0, 0));
      }
      MatchClient<Move> viewer = match.join(lag(60).withReordering(0.2));
      viewer.play(
          (view, seconds) -> {
            view.entities(Crate.class)
                .forEach(
                    crate ->
                        assertThat(crate.simulated().position().x() % crate.id().value()).isZero());
            return Move.IDLE;
          });
      match.run(ofSeconds(2));
      viewer.link().cut(Direction.UP, ofSeconds(5));
      match.run(ofSeconds(4));
      assertThat(viewer.game().entities(Crate.class).get(0).simulated().position().x())
          .isGreaterThan(340);

      match.run(ofSeconds(4));
      assertThat(viewer.game().entities(Crate.class))
          .extracting(crate -> crate.rendered().position().x())
          .containsExactly(500f, 1000f, 1500f, 2000f, 2500f);
    }
  }
}
