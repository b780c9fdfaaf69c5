package dev.netcode.schema;

/** One way to flatten a record. */
enum Flattening {
  EXACT,
  /** Exact, without what only the owner may see. */
  SHARED,
  /** Rounded, without what only the owner may see. */
  ROUNDED
}
