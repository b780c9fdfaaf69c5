package dev.netcode.bridge;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import dev.netcode.catalog.RecordTypes;
import dev.netcode.recording.RecordingFormat;
import dev.netcode.recording.RecordingIndex;
import dev.netcode.recording.RecordingReader;
import dev.netcode.recording.RecordingWriter;
import dev.netcode.recording.UnreadableException;
import dev.netcode.recording.WorldChange;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A recording that is open for reading, and stands at the end of one of its ticks. */
public final class RecordingFile implements AutoCloseable {
  /**
   * A tick to {@link #write}.
   *
   * @param inputs the inputs that were set before the motors ran, by entity id
   * @param removed the entities that were removed after the motors ran
   */
  public record Tick(Map<Long, Object> inputs, TickResult result, List<Long> removed) {}

  /** What the file says of itself. If it has an end but neither reason, its writer failed. */
  public record Summary(
      String gameName,
      int tickRate,
      long firstTick,
      long lastTick,
      boolean hasEnd,
      boolean closed,
      boolean fellBehind) {}

  private final RecordingReader<?> reader;
  private final TrialWorld world;
  // The changes of the present tick, or null if the reader has to start again from a keyframe.
  private @Nullable List<WorldChange> present;

  /** Checks every byte of a file, which the caller closes. Call {@link #seek} next. */
  public RecordingFile(GameModel<?> game, SeekableByteChannel file) throws IOException {
    reader = new RecordingReader<>(file, game.catalog, Runtime.getRuntime().maxMemory() / 2);
    world = new TrialWorld(new GameModel<>(reader.catalog()));
  }

  /** Writes a whole recording that starts at tick 0, and leaves the stream open. */
  public static void write(
      GameModel<?> game, List<TrialEntity> start, List<Tick> ticks, OutputStream out)
      throws IOException {
    RecordingWriter writer = new RecordingWriter(game.catalog, out);
    writer.prepare(
        start.stream().<WorldChange>map(TrialEntity::toSpawn).collect(toImmutableList()));
    writer.begin(0);
    for (Tick tick : ticks) {
      List<WorldChange> changes = new ArrayList<>();
      tick.inputs().forEach((id, input) -> changes.add(new WorldChange.Driven(id, input)));
      changes.add(WorldChange.Motors.BEGIN);
      changes.addAll(tick.result().changes);
      changes.add(WorldChange.Motors.END);
      tick.removed().forEach(id -> changes.add(new WorldChange.Removed(id)));
      writer.writeTick(changes);
    }
    writer.end(RecordingFormat.CLOSED);
  }

  /** Describes a failure to read, in words that continue a sentence after the file's name. */
  public static String explain(IOException failure) {
    return failure instanceof UnreadableException
        ? String.valueOf(failure.getMessage())
        : "cannot be read: " + failure;
  }

  public Summary summary() {
    RecordingIndex index = reader.contents();
    int end = index.endReason().orElse(-1);
    return new Summary(
        index.header().gameName(),
        index.header().tickRate(),
        index.firstTick(),
        index.lastTick(),
        end >= 0,
        end == RecordingFormat.CLOSED,
        end == RecordingFormat.FELL_BEHIND);
  }

  public long tick() {
    return reader.tick();
  }

  /** Goes to the end of one of its ticks, reading on from here or from the nearest keyframe. */
  public void seek(long tick) throws IOException {
    RecordingIndex index = reader.contents();
    // A keyframe lacks its own tick's events, so start from one before the tick.
    long keyframe = Objects.requireNonNullElse(index.keyframes().lowerKey(tick), index.firstTick());
    List<WorldChange> changes = present;
    present = null;
    if (changes == null || tick < tick() || keyframe > tick()) {
      List<WorldChange> spawns = reader.readKeyframe(keyframe);
      world.load(List.of());
      spawns.forEach(world::apply);
      changes = List.of();
    }
    while (tick() < tick) {
      changes = reader.readTick();
      changes.forEach(world::apply);
    }
    present = changes;
  }

  /** Returns the entities in id order. */
  public List<TrialEntity> entities() {
    return world.entities();
  }

  /** Returns this tick's events of a type, and throws if the type is not registered. */
  public <E> List<E> events(Class<E> type) {
    RecordTypes events = reader.catalog().events();
    events.casesOf(type);
    return Objects.requireNonNullElse(present, List.<WorldChange>of()).stream()
        .filter(WorldChange.Emitted.class::isInstance)
        .map(change -> ((WorldChange.Emitted) change).encoded())
        .map(encoded -> events.decode(encoded, 0, encoded.length))
        .filter(type::isInstance)
        .map(type::cast)
        .collect(toImmutableList());
  }

  /** Goes on to the next tick, and compares what the motors did then with what they do today. */
  public @Nullable Mismatch compareNextTick() throws IOException {
    present = null;
    List<WorldChange> changes = reader.readTick();
    int begin = changes.indexOf(WorldChange.Motors.BEGIN);
    int end = changes.indexOf(WorldChange.Motors.END);
    changes.subList(0, begin).forEach(world::apply);
    TickResult recorded = new TickResult(tick(), changes.subList(begin + 1, end));
    requireAuthors(recorded);
    TickResult today = world.attemptAgain(recorded);
    // Only the tick's whole result counts, so that logic may move from one motor to another. An
    // inexact motor is compared apart, so that its tolerances do not excuse the others.
    Mismatch mismatch =
        today.isExact() || today.parts().size() != recorded.parts().size()
            ? world.compare(recorded.asOneMotor(), today.asOneMotor())
            : world.compare(recorded, today);
    changes.subList(begin, changes.size()).forEach(world::apply);
    present = changes;
    return mismatch;
  }

  private void requireAuthors(TickResult recorded) throws IOException {
    Set<Long> spawns = new HashSet<>();
    for (WorldChange change : recorded.changes) {
      long author = TickResult.authorOf(change);
      if (change != WorldChange.Motors.WORLD
          && !world.contains(author)
          && !spawns.contains(author)) {
        throw new IOException("at tick " + tick() + " a motor runs for no entity");
      }
      if (change instanceof WorldChange.Spawned) {
        spawns.add(change.id());
      }
    }
  }

  /** Closes the motors. */
  @Override
  public void close() {
    world.close();
  }
}
