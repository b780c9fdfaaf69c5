package dev.netcode.benchmarks.capacity;

/** One client of the load. Only its shard's thread calls it. */
interface LoadClient {
  /** Sends this tick's input. */
  void frame();

  boolean isPlaying();

  /** Returns how many players it sees, or -1 if it does not decode them. */
  int visible();
}
