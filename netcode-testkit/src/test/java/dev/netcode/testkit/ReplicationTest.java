package dev.netcode.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.ClientStats;
import dev.netcode.client.EntityView;
import dev.netcode.field.Axis;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.network.Route;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplicationTest {
  record Push(@Axis float x) {}

  record Walker(@Position @Quantized(step = 0.01) Vec3 position) {}

  /** Its stamp says at which tick it was set, so any state received can be checked. */
  record Crate(@Position @Quantized(step = 0.01) Vec3 position, int stamp, int check) {
    static Crate at(float x, long tick) {
      return new Crate(new Vec3(x, 0, 0), (int) tick, Math.round(x) * 31 + (int) tick * 7);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "30, 0, 20",
    "60, 0, 20",
    "60, 0.01, 20",
    "30, 0.1, 20",
    "60, 0.01, 600",
    "30, 0.1, 600"
  })
  void everyStateReceivedIsOneThatWasSetAndAllEndEqual(int snapshotRate, double loss, int crates) {
    Game<Push> game =
        Game.builder("crates", Push.class)
            .snapshotRate(snapshotRate)
            .entity(
                Walker.class,
                () ->
                    (walker, push, step) ->
                        new Walker(walker.position().plus(new Vec3(push.x() * step.dt(), 0, 0))))
            .entity(Crate.class)
            .build();
    SplittableRandom random = new SplittableRandom(crates);
    boolean[] churning = {true};
    var server =
        GameServer.builder(game)
            .interestRadius(100)
            .onJoin(player -> player.spawn(new Walker(Vec3.ZERO)))
            .onTick(
                world -> {
                  List<ServerEntity<Crate>> all = world.entities(Crate.class);
                  for (int count = all.size(); churning[0] && count < crates; count++) {
                    world.spawn(Crate.at(random.nextInt(50), world.tick()));
                  }
                  for (ServerEntity<Crate> crate :
                      churning[0] ? all : List.<ServerEntity<Crate>>of()) {
                    boolean resting = (world.tick() / 90 + crate.id().value()) % 3 == 0;
                    if (random.nextInt(600) == 0) {
                      crate.remove();
                    } else if (!resting) {
                      float x =
                          random.nextInt(300) == 0 ? 500 : crate.state().position().x() % 80 + 1;
                      crate.set(Crate.at(x, world.tick()));
                    }
                  }
                });
    try (Match<Push> match = Match.start(server, 1)) {
      MatchClient<Push> client =
          match.join(Route.roundTrip(ofMillis(100)).withLoss(loss).withReordering(loss / 2));
      client.play(
          (view, seconds) -> {
            for (EntityView<Crate> crate : view.entities(Crate.class)) {
              Crate state = crate.simulated();
              if (!state.equals(Crate.at(state.position().x(), state.stamp()))) {
                throw new AssertionError("never set: " + state);
              }
            }
            return new Push(seconds < 5 ? 1 : 0);
          });
      match.run(ofSeconds(10));
      match.drain();
      churning[0] = false;
      match.run(ofSeconds(3));

      assertThat(client.game().entities(Crate.class))
          .extracting(EntityView::rendered)
          .isEqualTo(
              match.world().entities(Crate.class).stream()
                  .map(ServerEntity::state)
                  .filter(crate -> crate.position().x() < 100)
                  .toList());
      assertThat(client.game().controlled(Walker.class).simulated().position().x())
          .isCloseTo(4.6f, within(0.3f));
      ClientStats stats = client.game().stats();
      assertThat(stats.malformedDatagrams()).isZero();
      assertThat(stats.resets()).isZero();

      match.run(ofSeconds(1));
      assertThat(client.game().stats().bytesReceived() - stats.bytesReceived())
          .isLessThan(24L * snapshotRate);
    }
  }
}
