package dev.netcode.client;

/** Why an entity disappeared. */
public enum Departure {
  /** It no longer exists, or it was a predicted spawn that the server refused. */
  REMOVED,
  /** It still exists, but this client may no longer see it. */
  OUT_OF_VIEW
}
