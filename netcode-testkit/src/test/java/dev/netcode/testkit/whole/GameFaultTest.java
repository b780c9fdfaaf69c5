package dev.netcode.testkit.whole;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.game.GameFault;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GameFaultTest {
  private final List<GameFault> faults = new ArrayList<>();
  private final GameServerBuilder<Move> server = Range.server().onFault(faults::add);

  @Test
  void aMotorThatOnePlayerMakesThrowHoldsOnlyThatEntityAndLosesItsEffects() {
    List<Range.Shot> shots = new ArrayList<>();
    try (Host host =
        new Host(
            server.onEvent(Range.Shot.class, (hero, shot) -> shots.add(shot)),
            GameClient.builder(Range.GAME))) {
      host.run(Host.FRAME_RATE, frame -> Move.RUN, frame -> new Move(1, false, -1));
      List<ServerEntity<Hero>> heroes = host.server.world().entities(Hero.class);

      assertThat(heroes.get(0).state().position().x()).isGreaterThan(5);
      assertThat(heroes.get(1).state()).isEqualTo(Hero.at(0));
      assertThat(shots).isEmpty();
      GameFault last = faults.get(faults.size() - 1);
      assertThat(last.entity()).isEqualTo(heroes.get(1).id());
      assertThat(last)
          .hasMessageContaining("The motor of Hero 2 failed at tick " + host.server.world().tick())
          .hasRootCauseMessage("a negative life");
      assertThat(host.server.stats().faults()).isEqualTo(faults.size());
    }
  }

  @Test
  void theFaultHookMayRemoveTheEntityAtFault() {
    List<ServerWorld> world = new ArrayList<>();
    server
        .onStart(world::add)
        .onFault(fault -> world.get(0).find(fault.entity(), Hero.class).remove());
    try (Host host = new Host(server, GameClient.builder(Range.GAME))) {
      host.run(Host.FRAME_RATE, frame -> new Move(0, false, -1), frame -> Move.RUN);

      assertThat(faults).hasSize(1);
      assertThat(host.server.world().entities(Hero.class))
          .singleElement()
          .matches(hero -> hero.state().position().x() > 5);
    }
  }

  @Test
  void aMessageHookThatThrowsDisconnectsOnlyItsSender() {
    server.onMessage(
        Range.Parcel.class,
        (player, parcel) -> player.send(Range.Parcel.of(1 / parcel.number(), 0)));
    try (Host host = new Host(server, GameClient.builder(Range.GAME))) {
      host.guest.send(Range.Parcel.of(0, 0));
      host.run(Host.FRAME_RATE, frame -> Move.RUN, frame -> Move.RUN);

      assertThat(host.guest.disconnect().reason()).isEqualTo(Disconnect.Reason.ERROR);
      assertThat(host.guest.disconnect().detail()).doesNotContain("zero");
      assertThat(host.local.state()).isEqualTo(ConnectionState.CONNECTED);
      assertThat(faults)
          .singleElement()
          .satisfies(
              fault -> assertThat(fault).hasMessageContaining("onMessage hook for player 2"));
    }
  }

  @Test
  void aHookThatThrowsAfterARewindOrSetsNaNLeavesTheWorldAsItWas() {
    server.onEvent(
        Range.Shot.class,
        (source, shot) -> {
          source.player().rewind(Hero.class);
          Hero now = source.player().controlled(Hero.class).state();
          source
              .player()
              .controlled(Hero.class)
              .set(new Hero(new Vec3(Float.NaN, 0, 0), now.lift(), 0));
        });
    try (Host host = new Host(server, GameClient.builder(Range.GAME))) {
      host.run(Host.FRAME_RATE, frame -> Move.IDLE, frame -> new Move(0, frame == 0, 0));

      assertThat(host.server.world().entities(Hero.class))
          .extracting(ServerEntity::state)
          .containsExactly(Hero.at(0), Hero.at(0).withAmmo(999));
      assertThat(faults)
          .singleElement()
          .satisfies(
              fault ->
                  assertThat(fault)
                      .hasMessageContaining("Shot of Hero 2")
                      .hasMessageContaining("Hero.position.x is NaN"));
    }
  }
}
