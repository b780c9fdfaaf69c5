package dev.netcode.bridge;

/**
 * How a client draws one entity. Inspecting it changes nothing that the game sees. The arrays that
 * hold the {@linkplain RecordType poses} are reused.
 */
public interface PoseInspection {
  /** Computes and returns the pose that the game would draw in this frame. */
  long[] render();

  /** Returns the pose last rendered, without the error that smoothing is fading out. */
  long[] unfaded();

  /** Returns the count of teleports in the pose last rendered. */
  int teleports();

  /** Says whether smoothing is fading out an error. */
  boolean isFading();

  /**
   * Says whether it is delayed, and drawn with changes that the client's world motors have made.
   * That includes changes that a replay has taken back in this frame, which then fade.
   */
  boolean isOverlaid();

  /** Returns how many jumps were not smoothed, being teleports or over the snap distance. */
  int snaps();

  /** Fills in where the received samples put an interpolated entity at a moment. */
  void sampleAt(double tick, long[] lanes);

  /** Returns how many samples the client holds since the entity last became interpolated. */
  int sampleCount();

  /** Returns the tick of a sample. The oldest comes first. */
  long sampleTick(int index);

  /** Says whether a sample was sent, rather than implied by a later one. */
  boolean wasSent(int index);

  void readSample(int index, long[] lanes);

  /** Returns the tick at which those samples end, or the largest long if no end is known. */
  long despawnTick();

  /** Drops the smoothing state that {@link #render} keeps. */
  void discard();
}
