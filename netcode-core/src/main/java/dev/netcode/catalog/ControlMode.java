package dev.netcode.catalog;

/** What changes a kind of entity from tick to tick. */
public enum ControlMode {
  /** A motor that takes a player's input. */
  INPUT,
  /** A motor that takes none. */
  AUTONOMOUS,
  /** Server code alone. */
  SERVER
}
