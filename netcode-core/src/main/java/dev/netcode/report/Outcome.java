package dev.netcode.report;

/** What a client did with the newest snapshot. */
public enum Outcome {
  /** There was no new snapshot, or only the first, with which there is nothing to compare. */
  NONE,
  /** The prediction was within tolerance, and stays. */
  KEEP,
  /** The client took the server's state and simulated its later inputs again. */
  REPLAY,
  /** The history did not cover the snapshot. The client took the server's state and cleared it. */
  RESET,
  /** The history is refilling after a reset. The client took the server's state. */
  ADOPT
}
