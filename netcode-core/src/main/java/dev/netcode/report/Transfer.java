package dev.netcode.report;

import java.nio.ByteBuffer;

/**
 * A message as it enters or leaves one end of a connection, for logs and checks.
 *
 * @param stage what happened to it
 * @param type its record
 * @param encoded a read-only copy of its bytes, which are equal at both ends
 */
public record Transfer(Stage stage, Class<?> type, ByteBuffer encoded) {
  /** What happened to a message. */
  public enum Stage {
    /** It was queued, to arrive once and in order. */
    SENT_RELIABLY,
    /** It was offered, to arrive at most once. */
    SENT_UNRELIABLY,
    /** It arrived, and its hooks are about to run. */
    RECEIVED
  }
}
