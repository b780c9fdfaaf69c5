package dev.netcode.recording;

import dev.netcode.catalog.Catalog;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries ticks from the server's thread to an executor that writes them. Thread-safe. */
public final class RecordingQueue {
  private static final Logger LOG = LoggerFactory.getLogger(RecordingQueue.class);

  /** A tick's changes. Until the initial world is complete, they only add to the first keyframe. */
  record Batch(long tick, List<WorldChange> changes, boolean worldIsComplete) {}

  private final Catalog<?> catalog;
  private final OutputStream target;
  private final Executor executor;
  private final Queue<Batch> queue = new ConcurrentLinkedQueue<>();
  private final AtomicInteger backlog = new AtomicInteger();
  private final AtomicBoolean scheduled = new AtomicBoolean();
  private final AtomicReference<@Nullable IOException> failure = new AtomicReference<>();
  // This lock is held while writing. The server's tick never takes it.
  private final Object writing = new Object();
  private @Nullable RecordingWriter writer;
  private volatile int endReason = RecordingFormat.CLOSED;
  private volatile boolean stopped;
  private volatile boolean finished;
  private volatile long bytes;

  public RecordingQueue(Catalog<?> catalog, OutputStream target, Executor executor) {
    this.catalog = catalog;
    this.target = target;
    this.executor = executor;
  }

  public boolean isStopped() {
    return stopped;
  }

  public boolean isFinished() {
    return finished;
  }

  public @Nullable IOException failure() {
    return failure.get();
  }

  public long bytes() {
    return bytes;
  }

  /** Takes no more ticks, and has the executor finish the file. */
  public void stop() {
    stopped = true;
    wake();
  }

  /** Stops, and finishes the file on this thread, since the executor may be gone. */
  public void finish() {
    stopped = true;
    drain();
  }

  int backlog() {
    return backlog.get();
  }

  void add(Batch batch) {
    backlog.addAndGet(batch.changes().size());
    queue.add(batch);
  }

  void overflow() {
    fail(
        RecordingFormat.FELL_BEHIND,
        new IOException(
            String.format(
                "More than %d changes were waiting to be written. Use a faster disk or a free thread.",
                RecordingFormat.MAX_CHANGES)));
    wake();
  }

  void wake() {
    if (!finished && scheduled.compareAndSet(false, true)) {
      try {
        executor.execute(this::drain);
      } catch (RuntimeException refused) {
        // After a stop nothing is lost: closing the recording or the server writes the rest.
        if (!stopped) {
          fail(RecordingFormat.FAILED, new IOException("The executor refused the work.", refused));
        }
      }
    }
  }

  private void drain() {
    synchronized (writing) {
      boolean last = false;
      try {
        // A stop that comes while this runs schedules nothing, so look for one at the end.
        do {
          last = stopped;
          if (!finished) {
            writeQueued(last);
          }
          scheduled.set(false);
        } while (stopped && !last);
      } catch (Throwable thrown) {
        last = true;
        fail(RecordingFormat.FAILED, new IOException("Writing failed: " + thrown, thrown));
      } finally {
        if (last && !finished) {
          release();
        }
      }
    }
  }

  private void writeQueued(boolean last) throws IOException {
    if (writer == null) {
      writer = new RecordingWriter(catalog, target);
    }
    for (Batch batch = queue.poll(); batch != null; batch = queue.poll()) {
      if (writer.hasBegun()) {
        writer.writeTick(batch.changes());
      } else {
        writer.prepare(batch.changes());
        if (batch.worldIsComplete()) {
          writer.begin(batch.tick());
        }
      }
      backlog.addAndGet(-batch.changes().size());
    }
    if (last && !writer.hasBegun()) {
      fail(RecordingFormat.FAILED, new IOException("It was stopped before its first whole tick."));
    }
    bytes = last ? writer.end(endReason) : writer.flush();
  }

  private void release() {
    writer = null;
    queue.clear();
    try {
      target.close();
    } catch (IOException | RuntimeException thrown) {
      fail(RecordingFormat.FAILED, new IOException("Closing failed: " + thrown, thrown));
    }
    finished = true;
  }

  private void fail(int reason, IOException cause) {
    if (failure.compareAndSet(null, cause)) {
      endReason = reason;
      LOG.error("A recording ended early. The match goes on.", cause);
    }
    stopped = true;
  }
}
