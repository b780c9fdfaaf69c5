package dev.netcode.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.game.Game;
import dev.netcode.transport.Connection;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class MatchSchedulerTest {
  record Press(boolean down) {}

  private static final Game<Press> GAME = Game.builder("idle", Press.class).build();

  private long nowNanos;
  private int wakes;

  @Test
  void aMatchThatHasNotReturnedDoesNotKeepTheHostAsleep() {
    ProblemReporter problems = new ProblemReporter(List.of());
    MatchDirectory matches = new MatchDirectory(GameHost.builder(), new Silence(), problems);
    MatchScheduler scheduler = new MatchScheduler(matches, problems, 0);
    scheduler.onAllFinished(() -> wakes++);
    List<Runnable> updates = new ArrayList<>();
    matches.open("sound", GameServer.builder(GAME));
    matches.takeNew(scheduler::schedule);
    scheduler.dispatch(nowNanos, true, updates::add);

    // The action plays the other threads, while its own match's update has yet to return.
    matches
        .open("stuck", GameServer.builder(GAME))
        .submit(
            world -> {
              nowNanos += 5_000_000;
              scheduler.collect(nowNanos);
              updates.get(0).run();
            });
    matches.takeNew(scheduler::schedule);
    scheduler.dispatch(nowNanos, true, Runnable::run);

    assertThat(wakes).as("wake-ups, one for each match").isEqualTo(2);
  }

  private final class Silence implements ServerTransport {
    @Override
    public long nanoTime() {
      return nowNanos;
    }

    @Override
    public int maxPayloadBytes() {
      return 1176;
    }

    @Override
    public void poll(Function<Connection, Receiver> acceptor) {}

    @Override
    public void waitUntil(long deadlineNanos) {}

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
