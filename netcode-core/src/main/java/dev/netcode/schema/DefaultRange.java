package dev.netcode.schema;

/** How many steps from zero a quantized number reaches on a side where it declares no limit. */
enum DefaultRange {
  /** As many as an {@code int} holds. Recordings and input scripts of version 1 are rounded so. */
  INT,
  /** As many as a {@code long} holds. */
  LONG
}
