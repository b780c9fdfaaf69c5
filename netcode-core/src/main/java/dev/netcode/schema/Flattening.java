package dev.netcode.schema;

/** Which of the three layouts of a record to build. */
enum Flattening {
  EXACT,
  /** Exact, without what only the owner may see. */
  SHARED,
  /** Rounded, without what only the owner may see. */
  ROUNDED
}
