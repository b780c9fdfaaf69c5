package dev.netcode.messaging;

/** The reliable ordered streams. Neither waits for the other. */
public enum ReliableStream {
  /** The game's own messages. */
  GAME,
  /** The library's messages: codebooks, and long changes to bulk fields. */
  CONTROL
}
