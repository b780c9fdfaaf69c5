package dev.netcode.interpolation;

/** The states of one entity that a client holds, oldest first. There is at least one. */
public interface Samples {
  int size();

  long tick(int index);

  /** Returns the ticks between two samples when none is missing. */
  int intervalTicks();

  /** Returns the index of the newest sample at or before a moment, or -1. */
  int floor(double tick);

  /** Fills in a sample's exact lanes. */
  void read(int index, long[] lanes);

  /**
   * Returns a sample's exact lanes, either in the scratch array or in one that the caller must not
   * change. They stay valid while only the next sample is read.
   */
  default long[] lanes(int index, long[] scratch) {
    read(index, scratch);
    return scratch;
  }

  /** Fills in a sample's bulk fields, each as the game's object or as a bulk value. */
  void readBulk(int index, Object[] out);

  int teleports(int index);

  /** Says whether the server said that the entity was not in sustained motion at a sample. */
  boolean isHalted(int index);

  /**
   * Returns the tick from which a sample other than the first shapes the path. That is the tick of
   * the sample before it, unless whole snapshots came in between without this entity. Then it is
   * the last of those, because the view clock waits only for the next snapshot.
   */
  long knownFromTick(int index);
}
