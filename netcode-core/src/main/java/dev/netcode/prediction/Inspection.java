package dev.netcode.prediction;

import org.jspecify.annotations.Nullable;

/** What the testkit may read of a client, beyond what a game can. */
public interface Inspection {
  Probe probe();

  /** Replaces the probe. */
  void watch(Probe probe);

  /** Takes an input as a frame's is taken. From {@link Probe#predicting} it is that tick's. */
  void give(Object input);

  int historyTicks();

  /** Returns the bytes of reliable messages that the server has yet to acknowledge. */
  long queuedBytes();

  /** Returns the stored prediction of an entity at a tick, or null if there is none. */
  @Nullable Object predictedAt(long id, long tick);

  /** Returns the newest state received of an entity up to a tick, or null if there is none. */
  @Nullable Sample receivedBy(long id, long tick);

  /** A state, and the tick of the snapshot that brought it. */
  record Sample(long tick, Object state) {}
}
