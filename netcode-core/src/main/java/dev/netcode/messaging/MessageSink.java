package dev.netcode.messaging;

/** Takes complete messages. */
@FunctionalInterface
public interface MessageSink {
  /**
   * Takes a message, whose bytes are valid only during the call. Unreliable messages arrive as
   * {@link ReliableStream#GAME}.
   */
  void message(ReliableStream stream, byte[] bytes, int offset, int length);
}
