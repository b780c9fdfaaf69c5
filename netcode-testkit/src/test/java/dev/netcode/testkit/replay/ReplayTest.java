package dev.netcode.testkit.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.game.Game;
import dev.netcode.server.Player;
import dev.netcode.server.Recording;
import dev.netcode.testkit.replay.Orchard.Move;
import dev.netcode.testkit.replay.Orchard.Picker;
import dev.netcode.testkit.replay.Orchard.Thud;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
  record Aardvark(int legs) {}

  record Alarm(int level) {}

  @TempDir static Path folder;
  private static Path file;
  private static Harvest harvest;

  @BeforeAll
  static void recordAMatchFromItsMiddle() {
    file = folder.resolve("match.rec");
    try (Harvest running = new Harvest(1, 3)) {
      harvest = running;
      harvest.runTicks(100);
      try (Recording recording = harvest.match.world().record(file, ForkJoinPool.commonPool())) {
        harvest.runTicks(700);
        harvest.match.world().entities(Picker.class).get(0).set(Orchard.START);
        harvest.match.clients().get(2).game().close();
        harvest.runTicks(700);
        assertThat(recording.isActive()).isTrue();
      }
    }
  }

  @Test
  void showsEveryTickAsTheServerHadItInAnyOrderWithoutAMotor() {
    Game<Move> changed = Orchard.builder((picker, move, step) -> Orchard.START).build();
    try (Replay<Move> replay = Replay.open(changed, file)) {
      assertThat(List.of(replay.firstTick(), replay.lastTick())).containsExactly(100L, 1500L);
      assertThat(replay.ending()).isEqualTo(Replay.Ending.CLOSED);
      SplittableRandom random = new SplittableRandom(2);
      for (int visit = 101; visit < 1560; visit++) {
        long tick = visit <= 1500 ? visit : random.nextLong(101, 1501);
        replay.seek(tick);
        assertThat(Harvest.worldOf(replay)).isEqualTo(harvest.worlds.get(tick));
        assertThat(replay.events(Thud.class))
            .isEqualTo(harvest.thuds.getOrDefault(tick, List.of()));
      }
      assertThat(harvest.thuds).hasSizeGreaterThan(50);
      assertThatThrownBy(() -> replay.seek(99)).hasMessageContaining("ticks 100 to 1500");
    }
  }

  @Test
  void theSameMotorNeverDepartsFromAnyStartEvenInAGameThatHasGrown() {
    Game<Move> grown =
        Orchard.builder(Orchard::walk).entity(Aardvark.class).event(Alarm.class).build();
    try (Replay<Move> replay = Replay.open(grown, file)) {
      for (long start : new long[] {100, 1400, 700, 701}) {
        replay.seek(start);
        assertThat(replay.findDivergence()).isEmpty();
        assertThat(replay.tick()).isEqualTo(1500);
      }
    }
  }

  @Test
  void namesEachTickEntityAndFieldAtWhichAChangedMotorDeparts() {
    Game<Move> changed =
        Orchard.builder(
                (picker, move, step) -> {
                  if (step.tick() == 1234) {
                    throw new IllegalStateException("new bug");
                  }
                  Picker next = Orchard.walk(picker, move, step);
                  return step.tick() == 777 && step.self().value() == 3
                      ? new Picker(next.position(), next.luck(), 99)
                      : next;
                })
            .build();
    try (Replay<Move> replay = Replay.open(changed, file)) {
      Divergence first = replay.findDivergence().orElseThrow();
      assertThat(first.toString()).contains("Picker 3", "tick 777, in apples", "today:    99");
      Divergence second = replay.findDivergence().orElseThrow();
      assertThat(second.tick()).isEqualTo(1234);
      assertThat(second.thrown()).hasMessage("new bug");
      assertThat(replay.findDivergence()).isEmpty();
    }
  }

  @Test
  void refusesToCompareAtAnotherTickRate() {
    try (Replay<Move> replay =
        Replay.open(Orchard.builder(Orchard::walk).tickRate(30).build(), file)) {
      assertThatThrownBy(replay::findDivergence).hasMessageContaining("60 ticks a second");
    }
  }

  @Test
  void followsAHandOver() {
    Path handOver = folder.resolve("hand-over.rec");
    try (Harvest running = new Harvest(3, 1)) {
      running.runTicks(30);
      running.match.world().record(handOver, Runnable::run);
      Player player = running.match.world().players().get(0);
      running.runTicks(1);
      player.control(running.match.world().spawn(Orchard.START));
      running.runTicks(1);
    }
    try (Replay<Move> replay = Replay.open(Orchard.GAME, handOver)) {
      assertThat(replay.entities(Picker.class))
          .extracting(each -> each.player())
          .containsExactly(1L);
      replay.seek(32);
      assertThat(replay.entities(Picker.class))
          .extracting(each -> each.player())
          .containsExactly(0L, 1L);
      assertThat(replay.entities(Picker.class))
          .extracting(each -> each.input().forward())
          .containsExactly(0f, 1f);
    }
  }
}
