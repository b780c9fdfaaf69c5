package dev.netcode.schema;

/** What a record is for, which decides the types and annotations that it may have. */
public enum Role {
  INPUT,
  STATE,
  /** A message or an event. */
  MESSAGE
}
