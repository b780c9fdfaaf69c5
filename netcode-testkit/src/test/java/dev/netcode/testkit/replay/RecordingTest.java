package dev.netcode.testkit.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.server.GameServer;
import dev.netcode.server.Recording;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.replay.Orchard.Move;
import dev.netcode.testkit.replay.Orchard.Sign;
import dev.netcode.testkit.replay.Replay.Ending;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import org.apache.commons.io.output.ProxyOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
  private final Harvest harvest = new Harvest(5, 1);
  private final ServerWorld world = harvest.match.world();
  private final List<Runnable> tasks = new ArrayList<>();
  private Path file;

  @BeforeEach
  void nameTheFile(@TempDir Path folder) {
    file = folder.resolve("match.rec");
  }

  @AfterEach
  void closeTheServer() {
    harvest.close();
  }

  private long lastTickOfFile(Ending ending) {
    try (Replay<Move> replay = Replay.open(Orchard.GAME, file)) {
      assertThat(replay.ending()).isEqualTo(ending);
      assertThat(replay.findDivergence()).isEmpty();
      assertThat(Harvest.worldOf(replay)).isEqualTo(harvest.worlds.get(replay.lastTick()));
      return replay.lastTick();
    }
  }

  @Test
  void keepsAnExistingFileAndAllowsOneRecordingAtATime() throws IOException {
    Files.writeString(file, "precious");
    assertThatThrownBy(() -> world.record(file, tasks::add)).hasMessageContaining("exists");
    assertThat(file).hasContent("precious");
    world.record(OutputStream.nullOutputStream(), tasks::add);
    Path second = file.resolveSibling("second.rec");
    assertThatThrownBy(() -> world.record(second, tasks::add)).hasMessageContaining("already");
    assertThat(second).doesNotExist();
  }

  @Test
  void startsAndClosesInAHookWithoutWriting() {
    List<Recording> started = new ArrayList<>();
    harvest.hook =
        now -> {
          if (now.tick() == 40) {
            started.add(now.record(file, tasks::add));
          } else if (now.tick() == 90) {
            started.get(0).close();
          }
        };
    harvest.runTicks(100);
    assertThat(file).isEmptyFile();
    tasks.forEach(Runnable::run);
    assertThat(started.get(0).isFinished()).isTrue();
    assertThat(file).hasSize(started.get(0).bytes());
    assertThat(lastTickOfFile(Ending.CLOSED)).isEqualTo(89);
  }

  @Test
  void closingTheServerFinishesTheFileEvenOnAnInterruptedThread() {
    world.record(file, tasks::add);
    harvest.runTicks(50);
    Thread.currentThread().interrupt();
    harvest.close();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(lastTickOfFile(Ending.CLOSED)).isEqualTo(50);
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aStalledDiskEndsTheRecordingAndNotTheMatch() throws IOException {
    CompletableFuture<Void> stalled = new CompletableFuture<>();
    CompletableFuture<Void> recovered = new CompletableFuture<>();
    OutputStream disk =
        new ProxyOutputStream(Files.newOutputStream(file)) {
          @Override
          protected void beforeWrite(int count) {
            stalled.complete(null);
            recovered.join();
          }
        };
    Recording recording = world.record(disk, ForkJoinPool.commonPool());
    stalled.join();
    ServerEntity<Sign> sign = world.entities(Sign.class).get(0);
    harvest.hook =
        now -> {
          for (int count = 0; count < 50_000; count++) {
            sign.set(Orchard.SIGN);
          }
        };
    harvest.runTicks(15);
    assertThat(recording.isActive()).isFalse();
    assertThat(recording.failure()).hasMessageContaining("waiting to be written");
    recovered.complete(null);
    assertThatThrownBy(recording::close).isInstanceOf(UncheckedIOException.class);
    assertThat(lastTickOfFile(Ending.FELL_BEHIND)).isEqualTo(10);
  }

  @Test
  void aFullDiskLeavesAFileThatOpens() throws IOException {
    OutputStream disk =
        new ProxyOutputStream(Files.newOutputStream(file)) {
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            int room = (int) (3000 - Files.size(file));
            out.write(bytes, offset, Math.min(room, length));
            if (length > room) {
              throw new IOException("No space left on device");
            }
          }
        };
    Recording recording = world.record(disk, Runnable::run);
    harvest.runTicks(300);
    assertThat(recording.isFinished()).isTrue();
    assertThatThrownBy(recording::close).hasMessageContaining("No space left");
    assertThat(lastTickOfFile(Ending.CUT_SHORT)).isBetween(30L, 299L);
  }

  @Test
  void anExecutorThatRefusesEndsTheRecording() {
    Recording recording =
        world.record(
            file,
            task -> {
              if (world.tick() > 30) {
                throw new RejectedExecutionException();
              }
              task.run();
            });
    harvest.runTicks(60);
    assertThatThrownBy(recording::close).hasMessageContaining("executor refused");
    assertThat(lastTickOfFile(Ending.FAILED)).isEqualTo(36);
  }

  @Test
  void aLargeWorldIsTakenInOverSeveralTicksWhileItChangesAndThenRestsCheaply() {
    try (Match<Move> match = Match.start(GameServer.builder(Orchard.GAME), 0)) {
      List<ServerEntity<Sign>> signs = new ArrayList<>();
      for (int count = 0; count < 40_000; count++) {
        signs.add(match.world().spawn(Orchard.SIGN));
      }
      Recording recording = match.world().record(file, Runnable::run);
      Sign blank = Orchard.GAME.catalog().kind(Sign.class).schema().blank();
      signs.get(0).set(blank);
      signs.get(1).remove();
      signs.get(39_998).remove();
      signs.get(39_999).set(blank);
      match.world().spawn(blank);
      match.run(Duration.ofSeconds(1));
      long startBytes = recording.bytes();
      match.run(Duration.ofSeconds(30));
      assertThat(recording.bytes() - startBytes).isLessThan(30 * 700);
      recording.close();
      try (Replay<Move> replay = Replay.open(Orchard.GAME, file)) {
        assertThat(replay.firstTick()).isEqualTo(2);
        assertThat(replay.entities(Sign.class).stream().map(RecordedEntity::state).toList())
            .isEqualTo(
                match.world().entities(Sign.class).stream().map(ServerEntity::state).toList());
      }
    }
  }
}
