package dev.netcode.schema;

/** What a record is for, which decides the types and annotations that it may have. */
public enum RecordRole {
  INPUT,
  STATE,
  /** A message or an event. */
  MESSAGE
}
