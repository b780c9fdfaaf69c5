package dev.netcode.server;

import dev.netcode.catalog.EntityKind;
import dev.netcode.game.Entity;
import dev.netcode.recording.Recorder;
import dev.netcode.recording.RecordingQueue;
import dev.netcode.recording.WorldChange;
import dev.netcode.simulation.Body;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Passes each change of the world to the active recording. With none, each call is a null check.
 */
final class RecordingHooks {
  private final EntityStore entities;
  private final List<RecordingQueue> queues = new ArrayList<>();
  // A player's view cannot change while one motor runs, so it is recorded once for each.
  private final Set<View> recordedViews = new HashSet<>();
  private @Nullable Recorder recorder;

  RecordingHooks(EntityStore entities) {
    this.entities = entities;
  }

  Recording start(Path file, Executor executor) {
    checkCanStart(executor);
    try {
      return start(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW), executor);
    } catch (FileAlreadyExistsException exists) {
      throw new UncheckedIOException(file + " exists. Delete it or record to another.", exists);
    } catch (IOException failure) {
      throw new UncheckedIOException(file + " cannot be created: " + failure, failure);
    }
  }

  Recording start(OutputStream target, Executor executor) {
    checkCanStart(executor);
    RecordingQueue queue =
        new RecordingQueue(entities.catalog, Objects.requireNonNull(target, "target"), executor);
    queues.removeIf(RecordingQueue::isFinished);
    queues.add(queue);
    recorder = new Recorder(entities.catalog, entities.world, RecordingHooks::controllerOf, queue);
    if (entities.effectiveTick() > entities.tick) {
      endTick();
    }
    return new Recording(queue, entities.guard);
  }

  boolean isRecording() {
    return recorder != null;
  }

  void finish() {
    recorder = null;
    queues.forEach(RecordingQueue::finish);
  }

  void motors(WorldChange.Motors mark) {
    if (recorder != null) {
      recorder.note(mark);
      recordedViews.clear();
    }
  }

  /** Notes what a motor was told that a body's player saw. */
  void saw(Body<?> body, EntityKind<?> kind, List<? extends Entity<?>> seen) {
    if (recorder != null && recordedViews.add(new View(body.id().value(), kind.index()))) {
      WorldChange.Saw.split(body.id().value(), kind, seen).forEach(recorder::note);
    }
  }

  void endTick() {
    if (recorder != null && !recorder.endTick(entities.tick)) {
      recorder = null;
    }
  }

  void spawned(Body<?> body, long parent) {
    if (recorder != null) {
      recorder.note(WorldChange.Spawned.of(body, parent));
    }
  }

  void moved(Body<?> body) {
    if (recorder != null) {
      recorder.note(WorldChange.Moved.of(body));
    }
  }

  void inputChanged(Body<?> body) {
    if (recorder != null) {
      Object input = body.input();
      recorder.note(
          new WorldChange.Driven(
              body.id().value(), input == null ? entities.catalog.input().blank() : input));
    }
  }

  void controlled(Body<?> body) {
    if (recorder != null) {
      recorder.note(new WorldChange.Controlled(body.id().value(), controllerOf(body)));
    }
  }

  void emitted(Body<?> body, byte[] encoded) {
    if (recorder != null) {
      recorder.note(new WorldChange.Emitted(body.id().value(), encoded));
    }
  }

  void removed(Body<?> body) {
    if (recorder != null) {
      recorder.note(new WorldChange.Removed(body.id().value()));
    }
  }

  private void checkCanStart(Executor executor) {
    Objects.requireNonNull(executor, "executor");
    entities.guard.checkThread();
    if (entities.guard.isClosing()) {
      throw new IllegalStateException("The server is closed, so there is nothing to record.");
    }
    if (!queues.stream().allMatch(RecordingQueue::isStopped)) {
      throw new IllegalStateException("The server is already recording. Stop that one first.");
    }
  }

  private static long controllerOf(Body<?> body) {
    Player controller = ((ServerBody<?>) body).controller;
    return controller == null ? 0 : controller.id();
  }

  private record View(long viewer, int kind) {}
}
