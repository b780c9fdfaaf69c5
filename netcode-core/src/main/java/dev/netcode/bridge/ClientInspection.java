package dev.netcode.bridge;

import org.jspecify.annotations.Nullable;

/** What the testkit may read of a client, beyond what a game can. */
public interface ClientInspection {
  /** Adds a probe, which is called after the earlier ones. */
  void addProbe(PredictionProbe probe);

  /**
   * Submits an input as a frame does. From {@link PredictionProbe#predicting}, that tick gets it.
   */
  void submitInput(Object input);

  /** Returns how many ticks the prediction history holds. */
  int historyTicks();

  /** Returns the bytes of reliable messages that the server has yet to acknowledge. */
  long queuedBytes();

  /** Returns the stored prediction of an entity at a tick, or null if there is none. */
  @Nullable Object predictedAt(long id, long tick);

  /** Returns the newest state received of an entity up to a tick, or null if there is none. */
  @Nullable Sample receivedBy(long id, long tick);

  /** Returns how an entity is drawn, given an {@code EntityView} of it that is present. */
  PoseInspection poseOf(Object view);

  /** Returns the moment that is on screen, and how it is drawn. */
  Moment frame();

  /** Says whether the client has begun to predict and draw. */
  boolean isPlaying();

  /** Returns false for a load-test client, which skips the entities in its snapshots. */
  boolean decodesEntities();

  /** Says whether every datagram of a recent snapshot has been decoded. */
  boolean holdsWhole(long snapshotTick);

  /** Says whether the client has a view of an entity. */
  boolean shows(long id);

  /** Says whether an entity is predicted, even if its motor has removed it. */
  boolean predicts(long id);

  /** Says whether the prediction has removed an entity whose despawn is not yet drawn. */
  boolean isPredictedGone(long id);

  /**
   * Returns the tick of the newest exact state that was sent of an entity so that the client could
   * predict it by distance, or the least long if there is none.
   */
  long sentNearbyAt(long id);

  /** Returns the tick of the oldest such state that the client holds, or the least long. */
  long nearbySince(long id);

  /**
   * Returns the tick of the oldest change or removal that the client's world motors have made to a
   * delayed entity and that is still drawn, or the largest long if there is none.
   */
  long oldestOverlayTick();

  /** Says whether an interpolated entity was sent by a tick, and its despawn is not yet drawn. */
  boolean wasIntroducedBy(long id, long tick);

  /** Says whether an entity is a spawn that the press of the newest predicted tick caused. */
  boolean isSpawnOfNewestPress(long id);

  /**
   * The times and settings with which a frame is drawn.
   *
   * @param claimedViewTick the view tick, rounded as an input reports it to the server
   * @param tickShare how far the frame is from the tick before {@code simulatedTick} to that tick
   */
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
