package walk;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.netcode.server.GameServer;
import dev.netcode.testkit.sweep.SweepTest;
import dev.netcode.testkit.sweep.Trial;

class WalkTest {
  @SweepTest(seeds = 3, seconds = 2)
  void sweepsOnTheModulePath(Trial trial) {
    assertEquals("dev.netcode.testkit", Trial.class.getModule().getName());
    assertEquals("org.junit.jupiter.api", org.junit.jupiter.api.Test.class.getModule().getName());

    trial.play(
        GameServer.builder(Rules.GAME).onJoin(player -> player.spawn(new Rules.Walker(0))),
        (view, seconds) -> new Rules.Push(1));
  }
}
