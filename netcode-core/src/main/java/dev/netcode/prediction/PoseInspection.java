package dev.netcode.prediction;

/**
 * How a client draws one entity, for the testkit to judge. Looking changes nothing that the game
 * sees. Poses are exact lanes, in arrays that are reused.
 */
public interface PoseInspection {
  /** Paints it as a game that draws it in this frame would, and returns the pose. */
  long[] paint();

  /** Returns the pose last painted, without its fade. */
  long[] unfaded();

  /** Returns the count of teleports in the pose last painted. */
  int teleports();

  boolean isFading();

  /** Returns how many breaks in its path were teleports or over the snap distance. */
  int snaps();

  /** Fills in where the samples put a delayed entity at a moment. */
  void sampleAt(double tick, long[] lanes);

  /** Returns how many samples the client holds of its present stay as a delayed entity. */
  int sampleCount();

  /** Returns the tick of a sample. The oldest comes first. */
  long sampleTick(int index);

  /** Says whether a sample was sent, rather than implied by a later one. */
  boolean wasSent(int index);

  void readSample(int index, long[] lanes);

  /** Returns the tick at which that stay ends, or the largest long if no end is known. */
  long goneTick();

  /** Stops painting it. */
  void discard();
}
