package dev.netcode.testkit.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.recording.RecordingReader;
import dev.netcode.testkit.replay.Orchard.Move;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Walks the chunks as docs/internals/recording-format.md describes them, so it checks that page
 * too.
 */
class BadFileTest {
  record Apple(Vec3 position, long age) {}

  @TempDir static Path folder;
  private static Harvest harvest;
  private static byte[] whole;
  // Where each chunk starts: the header, a keyframe, 15 ticks and the end.
  private static final List<Integer> STARTS = new ArrayList<>();

  @BeforeAll
  static void record() throws IOException {
    Path file = folder.resolve("whole.rec");
    try (Harvest running = new Harvest(9, 2)) {
      harvest = running;
      harvest.runTicks(60);
      harvest.match.world().record(file, Runnable::run);
      harvest.runTicks(15);
    }
    whole = Files.readAllBytes(file);
    for (int at = 10; at < whole.length; at += 8 + ByteBuffer.wrap(whole).getChar(at + 1)) {
      STARTS.add(at);
    }
    assertThat(STARTS).hasSize(18);
  }

  private static Replay<Move> open(byte[] bytes) throws IOException {
    Path file = folder.resolve("bad.rec");
    Files.deleteIfExists(file);
    return Replay.open(Orchard.GAME, Files.write(file, bytes));
  }

  @Test
  void aFileCutAtAnyByteOpensUpToItsLastWholeTick() throws IOException {
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      long wholeChunks = STARTS.stream().skip(1).filter(start -> start <= cut.length).count();
      if (wholeChunks < 2) {
        assertThatThrownBy(() -> open(cut)).hasMessageContaining("before its first whole tick");
        continue;
      }
      try (Replay<Move> replay = open(cut)) {
        assertThat(replay.ending()).isEqualTo(Replay.Ending.CUT_SHORT);
        assertThat(replay.lastTick()).isEqualTo(60 + wholeChunks - 2);
        replay.seek(replay.lastTick());
        assertThat(Harvest.worldOf(replay)).isEqualTo(harvest.worlds.get(replay.lastTick()));
      }
    }
  }

  @Test
  void damageToAnyByteIsNamed() {
    SplittableRandom random = new SplittableRandom(0);
    for (int at = 10; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= (byte) random.nextInt(1, 256);
      assertThatThrownBy(() -> open(damaged)).hasMessageContaining("bad.rec is damaged after byte");
    }
  }

  @Test
  void aMissingChunkIsDamage() {
    byte[] spliced = whole.clone();
    System.arraycopy(whole, STARTS.get(6), spliced, STARTS.get(5), whole.length - STARTS.get(6));
    assertThatThrownBy(() -> open(spliced)).hasMessageContaining("opens up to tick 63");
  }

  @Test
  void foreignNewerAndAbsentFilesAreNamed() {
    assertThatThrownBy(() -> open(new byte[] {'P', 'K', 3, 4}))
        .hasMessageContaining("not a recording");
    byte[] newer = whole.clone();
    newer[9] = 3;
    assertThatThrownBy(() -> open(newer)).hasMessageContaining("format version 3");
    assertThatThrownBy(() -> Replay.open(Orchard.GAME, folder.resolve("absent")))
        .hasMessageContaining("NoSuchFile");
  }

  @Test
  void aChangedOrMissingRecordIsNamed() {
    Game.Builder<Move> game = Game.builder("orchard", Move.class);
    assertThatThrownBy(() -> Replay.open(game.build(), StoredFileTest.MATCH))
        .hasMessageContaining("it has \"entity Apple\" where today's game has nothing");
    assertThatThrownBy(() -> Replay.open(game.entity(Apple.class).build(), StoredFileTest.MATCH))
        .hasMessageContaining("\"Apple.age: int\" where today's game has \"Apple.age: long\"");
  }

  @Test
  void nonsenseUnderAValidChecksumGivesOnlyAClearError() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int round = 0; round < 600; round++) {
      byte[] bytes = whole.clone();
      int chunk = random.nextInt(STARTS.size() - 1);
      int start = STARTS.get(chunk);
      int end = STARTS.get(chunk + 1) - 4;
      bytes[random.nextInt(start + 4, end)] = (byte) (random.nextBoolean() ? random.nextInt() : 0);
      CRC32C sum = new CRC32C();
      sum.update(ByteBuffer.allocate(8).putLong(start).array());
      sum.update(bytes, start, end - start);
      ByteBuffer.wrap(bytes).putInt(end, (int) sum.getValue());
      try (Replay<Move> replay = open(bytes)) {
        while (replay.tickRate() == 60 && replay.findDivergence().isPresent()) {
          assertThat(replay.tick()).isGreaterThan(replay.firstTick());
        }
      } catch (UncheckedIOException error) {
        assertThat(error).message().contains("bad.rec").doesNotContain("checksum");
        refused++;
      }
    }
    assertThat(refused).isBetween(150, 570);
  }

  @Test
  void aWorldThatOutgrowsTheHeapIsRefused() throws IOException {
    try (SeekableByteChannel file = Files.newByteChannel(StoredFileTest.MATCH)) {
      RecordingReader<Move> reader = new RecordingReader<>(file, Orchard.GAME.catalog(), 1000);
      assertThatThrownBy(() -> reader.readKeyframe(20)).hasMessageContaining("raise -Xmx");
    }
  }
}
