package dev.netcode.schema;

/** Which of the layouts of a record to build. */
enum Flattening {
  EXACT,
  /** Exact, without what only the owner may see. */
  SHARED,
  /** Like {@link #SHARED}, but rounded where a tolerance has a step. */
  PREDICTED,
  /** Rounded, without what only the owner may see. */
  ROUNDED
}
