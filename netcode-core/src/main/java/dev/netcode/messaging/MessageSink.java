package dev.netcode.messaging;

/** Takes complete messages. */
@FunctionalInterface
public interface MessageSink {
  /**
   * Takes one, valid only during the call. Unreliable ones arrive as {@link ReliableStream#GAME}.
   */
  void message(ReliableStream stream, byte[] bytes, int offset, int length);
}
