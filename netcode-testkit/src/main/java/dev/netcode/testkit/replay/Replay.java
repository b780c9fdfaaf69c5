package dev.netcode.testkit.replay;

import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.Mismatch;
import dev.netcode.bridge.RecordingFile;
import dev.netcode.bridge.TrialEntity;
import dev.netcode.field.EntityId;
import dev.netcode.game.Game;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/**
 * A recorded match, positioned at the end of one of its ticks. Reading it runs no motor, so it
 * shows what happened even if the motors have changed. Not thread-safe.
 *
 * <p>A file that cannot be read throws an {@link UncheckedIOException} that names the cause.
 *
 * @param <I> the input record
 */
public final class Replay<I> implements AutoCloseable {
  /** How a recording ended. */
  public enum Ending {
    /** It was stopped, or its server was closed. */
    CLOSED,
    /** The disk did not keep up. */
    FELL_BEHIND,
    /** The executor refused the work. */
    FAILED,
    /** The file has no end: the server crashed, the disk failed, or it is still being written. */
    CUT_SHORT
  }

  private final GameModel<I> game;
  private final Path path;
  private final SeekableByteChannel file;
  private final RecordingFile recording;
  private final RecordingFile.Summary summary;

  private Replay(Game<I> game, Path path, SeekableByteChannel file) throws IOException {
    this.game = new GameModel<>(game);
    this.path = path;
    this.file = file;
    recording = new RecordingFile(this.game, file);
    summary = recording.summary();
    seek(firstTick());
  }

  /** Checks every byte of a file, and opens it at its first tick. */
  public static <I> Replay<I> open(Game<I> game, Path path) {
    SeekableByteChannel file = null;
    try {
      file = Files.newByteChannel(path);
      Replay<I> replay = new Replay<>(game, path, file);
      file = null;
      return replay;
    } catch (IOException failure) {
      throw unreadable(path, failure);
    } finally {
      IOUtils.closeQuietly(file);
    }
  }

  /** Returns the name that the game had. */
  public String gameName() {
    return summary.gameName();
  }

  /** Returns the ticks a second that the game had. */
  public int tickRate() {
    return summary.tickRate();
  }

  /** Returns the first tick whose world is known. */
  public long firstTick() {
    return summary.firstTick();
  }

  /** Returns the last whole tick. */
  public long lastTick() {
    return summary.lastTick();
  }

  /** Returns how the recording ended. */
  public Ending ending() {
    if (!summary.hasEnd()) {
      return Ending.CUT_SHORT;
    }
    return summary.closed()
        ? Ending.CLOSED
        : summary.fellBehind() ? Ending.FELL_BEHIND : Ending.FAILED;
  }

  /** Returns the tick at whose end it is positioned. */
  public long tick() {
    return recording.tick();
  }

  /** Goes to the end of a tick, reading on from here or from the nearest keyframe. */
  public void seek(long tick) {
    if (tick < firstTick() || tick > lastTick()) {
      throw new IllegalArgumentException(
          "Tick %d is not in %s, which has ticks %d to %d."
              .formatted(tick, path, firstTick(), lastTick()));
    }
    try {
      recording.seek(tick);
    } catch (IOException failure) {
      throw unreadable(path, failure);
    }
  }

  /** Returns the entities of a kind, in id order. */
  public <S> List<RecordedEntity<S, I>> entities(Class<S> kind) {
    Class<?> registered = game.kind(kind).type();
    return recording.entities().stream()
        .filter(entity -> registered.isInstance(entity.state()))
        .map(
            entity ->
                new RecordedEntity<>(
                    new EntityId(entity.id()),
                    kind.cast(entity.state()),
                    game.input().type().cast(entity.input()),
                    entity.player()))
        .toList();
  }

  /** Returns the events of a type that motors or server code emitted in this tick. */
  public <E> List<E> events(Class<E> type) {
    return recording.events(type);
  }

  /**
   * Runs today's motors on every tick after this one, with the recorded inputs and the changes that
   * server code made. It stops at the first tick whose result differs, so calling it again finds
   * the next.
   *
   * @throws IllegalStateException if the game's tick rate has changed
   */
  public Optional<Divergence> findDivergence() {
    if (tickRate() != game.tickRate()) {
      throw new IllegalStateException(
          "%s has %d ticks a second and today's game has %d. Compare it at the recorded rate."
              .formatted(path, tickRate(), game.tickRate()));
    }
    seek(tick());
    try {
      while (tick() < lastTick()) {
        Mismatch found = recording.compareNextTick();
        if (found != null) {
          TrialEntity entity = found.entity();
          return Optional.of(
              new Divergence(
                  tick(),
                  new EntityId(entity.id()),
                  found.field(),
                  found.expected(),
                  found.actual(),
                  entity.state(),
                  entity.input(),
                  found.thrown()));
        }
      }
      return Optional.empty();
    } catch (IOException failure) {
      throw unreadable(path, failure);
    }
  }

  /** Closes the file. */
  @Override
  public void close() {
    IOUtils.closeQuietly(file);
    recording.close();
  }

  private static UncheckedIOException unreadable(Path path, IOException cause) {
    return new UncheckedIOException(path + " " + RecordingFile.explain(cause), cause);
  }
}
