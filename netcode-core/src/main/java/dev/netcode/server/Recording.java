package dev.netcode.server;

import dev.netcode.recording.RecordingQueue;
import dev.netcode.simulation.UpdateGuard;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * A recording that {@link ServerWorld#record} started. Any thread may use it.
 *
 * <p>If the disk fails or falls behind, the recording ends and the match goes on. The error is
 * logged and kept as the {@link #failure}, and the file opens up to its last whole tick.
 */
public final class Recording implements AutoCloseable {
  private final RecordingQueue queue;
  private final UpdateGuard guard;

  Recording(RecordingQueue queue, UpdateGuard guard) {
    this.queue = queue;
    this.guard = guard;
  }

  /** Says whether ticks are still being recorded. */
  public boolean isActive() {
    return !queue.isStopped();
  }

  /** Says whether the file is closed, so that it may be moved or uploaded. */
  public boolean isFinished() {
    return queue.isFinished();
  }

  /** Returns why it ended early, or null. */
  public @Nullable IOException failure() {
    return queue.failure();
  }

  /** Returns how many bytes have been written. */
  public long bytes() {
    return queue.bytes();
  }

  /** Ends it at the last tick that has ended, without waiting. The executor finishes the file. */
  public void stop() {
    queue.stop();
  }

  /**
   * Ends it and waits until the file is finished. In a hook it does not wait, as with {@link
   * #stop}. Closing the server also finishes its recordings.
   *
   * @throws UncheckedIOException if it ended early
   */
  @Override
  public void close() {
    if (guard.isInside()) {
      queue.stop();
    } else {
      queue.finish();
    }
    IOException failure = queue.failure();
    if (failure != null) {
      throw new UncheckedIOException("The recording ended early. " + failure.getMessage(), failure);
    }
  }
}
