package dev.netcode.prediction;

import org.jspecify.annotations.Nullable;

/** What the testkit may read of a client, beyond what a game can. */
public interface ClientInspection {
  PredictionProbe probe();

  /** Replaces the probe. */
  void watch(PredictionProbe probe);

  /**
   * Takes an input as a frame's is taken. From {@link PredictionProbe#predicting} it is that
   * tick's.
   */
  void give(Object input);

  int historyTicks();

  /** Returns the bytes of reliable messages that the server has yet to acknowledge. */
  long queuedBytes();

  /** Returns the stored prediction of an entity at a tick, or null if there is none. */
  @Nullable Object predictedAt(long id, long tick);

  /** Returns the newest state received of an entity up to a tick, or null if there is none. */
  @Nullable Sample receivedBy(long id, long tick);

  /** Returns how an entity that is present is drawn, given its view. */
  PoseInspection portrait(Object view);

  /** Returns the moment that is on screen, and how it is drawn. */
  Moment frame();

  /** Says whether the client has begun to predict and draw. */
  boolean isPlaying();

  boolean decodesEntities();

  /** Says whether every part of a recent snapshot has been decoded. */
  boolean holdsWhole(long snapshotTick);

  /** Says whether the client has a view of an entity. */
  boolean shows(long id);

  /** Says whether an entity is predicted, even if its motor has removed it. */
  boolean predicts(long id);

  /** Says whether a delayed entity was sent by a tick, and its stay has yet to end on screen. */
  boolean wasIntroducedBy(long id, long tick);

  /** Says whether an entity is a spawn that the press of the newest predicted tick caused. */
  boolean isSpawnOfNewestPress(long id);

  /** Returns the serial of the press that led to a spawn, or 0. */
  static long causingPress(PredictedBody<?> body) {
    return body.causingPress;
  }

  /** A copy of what a frame shows, as in {@link dev.netcode.smoothing.RenderFrame}. */
  record Moment(
      long nowNanos,
      double viewTick,
      double claimedViewTick,
      long simulatedTick,
      float tickShare,
      double predictedTick,
      boolean predicting,
      boolean interpolating,
      boolean smoothing) {}

  /** A state, and the tick of the snapshot that brought it. */
  record Sample(long tick, Object state) {}
}
