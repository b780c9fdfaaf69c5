package dev.netcode.testkit.replay;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.game.Game;
import dev.netcode.game.GameFault;
import dev.netcode.recording.RecordingFormat;
import dev.netcode.recording.RecordingIndex;
import dev.netcode.recording.RecordingReader;
import dev.netcode.recording.UnreadableException;
import dev.netcode.recording.WorldChange;
import dev.netcode.testkit.stage.Mismatch;
import dev.netcode.testkit.stage.TrialEntity;
import dev.netcode.testkit.stage.TrialWorld;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A recorded match, standing at the end of one of its ticks. Reading it runs no motor, so it shows
 * what happened even if the motors have changed. Not thread-safe.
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

  private final Catalog<I> catalog;
  private final Path path;
  private final SeekableByteChannel file;
  private final RecordingReader<I> reader;
  private final RecordingIndex contents;
  private final TrialWorld stage;
  // The changes of the present tick, or null if the reader has to start again from a keyframe.
  private @Nullable List<WorldChange> present;

  private Replay(Game<I> game, Path path, SeekableByteChannel file) throws IOException {
    this.path = path;
    this.file = file;
    reader = new RecordingReader<>(file, game.catalog(), Runtime.getRuntime().maxMemory() / 2);
    catalog = reader.catalog();
    contents = reader.contents();
    stage = new TrialWorld(catalog);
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
    return contents.header().gameName();
  }

  /** Returns the ticks a second that the game had. */
  public int tickRate() {
    return contents.header().tickRate();
  }

  /** Returns the first tick whose world is known. */
  public long firstTick() {
    return contents.firstTick();
  }

  /** Returns the last whole tick. */
  public long lastTick() {
    return contents.lastTick();
  }

  /** Returns how the recording ended. */
  public Ending ending() {
    OptionalInt reason = contents.endReason();
    if (reason.isEmpty()) {
      return Ending.CUT_SHORT;
    }
    return switch (reason.getAsInt()) {
      case RecordingFormat.CLOSED -> Ending.CLOSED;
      case RecordingFormat.FELL_BEHIND -> Ending.FELL_BEHIND;
      default -> Ending.FAILED;
    };
  }

  /** Returns the tick at which it stands. */
  public long tick() {
    return reader.tick();
  }

  /** Goes to the end of a tick, reading on from here or from the nearest keyframe. */
  public void seek(long tick) {
    if (tick < firstTick() || tick > lastTick()) {
      throw new IllegalArgumentException(
          "Tick %d is not in %s, which has ticks %d to %d."
              .formatted(tick, path, firstTick(), lastTick()));
    }
    // A keyframe lacks its own tick's events, so start from one before the tick.
    long keyframe = Objects.requireNonNullElse(contents.keyframes().lowerKey(tick), firstTick());
    List<WorldChange> changes = present;
    present = null;
    try {
      if (changes == null || tick < tick() || keyframe > tick()) {
        stage.load(reader.readKeyframe(keyframe));
        changes = List.of();
      }
      while (tick() < tick) {
        changes = reader.readTick();
        stage.apply(changes);
      }
    } catch (IOException failure) {
      throw unreadable(path, failure);
    }
    present = changes;
  }

  /** Returns the entities of a kind, in id order. */
  public <S> List<RecordedEntity<S, I>> entities(Class<S> kind) {
    EntityKind<S> wanted = catalog.kind(kind);
    return stage.actors().stream()
        .filter(actor -> actor.kind() == wanted)
        .map(
            actor ->
                new RecordedEntity<>(
                    actor.id(), kind.cast(actor.state()), inputOf(actor), actor.player()))
        .toList();
  }

  /** Returns the events of a type that motors or server code emitted in this tick. */
  public <E> List<E> events(Class<E> type) {
    // Refuses a type that is not registered.
    catalog.events().indexOf(type);
    return Objects.requireNonNullElse(present, List.<WorldChange>of()).stream()
        .filter(WorldChange.Emitted.class::isInstance)
        .map(change -> ((WorldChange.Emitted) change).encoded())
        .map(encoded -> catalog.events().decode(encoded, 0, encoded.length))
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  /**
   * Runs today's motors on every tick after this one, with the recorded inputs and the changes that
   * server code made. It stops at the first tick whose result differs, so calling it again finds
   * the next.
   *
   * @throws IllegalStateException if the game's tick rate has changed
   */
  public Optional<Divergence> findDivergence() {
    if (tickRate() != catalog.tickRate()) {
      throw new IllegalStateException(
          "%s has %d ticks a second and today's game has %d. Compare it at the recorded rate."
              .formatted(path, tickRate(), catalog.tickRate()));
    }
    seek(tick());
    Divergence found = null;
    try {
      while (found == null && tick() < lastTick()) {
        present = null;
        List<WorldChange> changes = reader.readTick();
        int begin = changes.indexOf(WorldChange.Motors.BEGIN);
        stage.apply(changes.subList(0, begin));
        found = compare(changes.subList(begin + 1, changes.indexOf(WorldChange.Motors.END)));
        stage.apply(changes.subList(begin, changes.size()));
        present = changes;
      }
    } catch (IOException failure) {
      throw unreadable(path, failure);
    }
    return Optional.ofNullable(found);
  }

  /** Closes the file. */
  @Override
  public void close() {
    IOUtils.closeQuietly(file);
    stage.close();
  }

  private @Nullable Divergence compare(List<WorldChange> recorded) throws IOException {
    if (recorded.stream().anyMatch(change -> stage.find(Mismatch.authorOf(change)) == null)) {
      throw new IOException("at tick " + tick() + " a motor runs for no entity");
    }
    TrialWorld.Trial trial = stage.attempt(tick());
    Mismatch mismatch = Mismatch.between(stage, recorded, trial.changes());
    if (mismatch == null) {
      return null;
    }
    TrialEntity<?> actor = stage.actor(mismatch.entity());
    return new Divergence(
        tick(),
        actor.id(),
        mismatch.field(),
        mismatch.expected(),
        mismatch.actual(),
        actor.state(),
        inputOf(actor),
        trial.faults().stream()
            .filter(fault -> fault.entity().equals(actor.id()))
            .findFirst()
            .map(GameFault::getCause)
            .orElse(null));
  }

  private I inputOf(TrialEntity<?> actor) {
    Object input = actor.input();
    return input == null ? catalog.input().blank() : catalog.input().type().cast(input);
  }

  private static UncheckedIOException unreadable(Path path, IOException cause) {
    return new UncheckedIOException(
        cause instanceof UnreadableException
            ? path + " " + cause.getMessage()
            : path + " cannot be read: " + cause,
        cause);
  }
}
