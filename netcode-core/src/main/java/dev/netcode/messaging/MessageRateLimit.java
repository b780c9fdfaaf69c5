package dev.netcode.messaging;

/**
 * Limits the rate at which the server takes one player's messages. A game may pass each of them on
 * to everyone, so the rate in bytes is a small part of what a connection carries.
 *
 * <p>Large messages are uploads, which are seldom passed on. They have a higher rate of their own,
 * so that one does not silence its sender afterwards. Unreliable messages also have separate
 * buckets.
 */
public final class MessageRateLimit {
  private static final int MAX_SMALL_BYTES = 8_192;
  private static final int UPLOAD_FACTOR = 8;
  // Each multiple of this in a recipient's queue adds the base price to what a heavy sender pays.
  private static final double BACKLOG_UNIT_BYTES = 16_384;

  private final MessageTokenBucket count;
  private final MessageTokenBucket smallBytes;
  private final MessageTokenBucket uploadBytes;
  private final MessageTokenBucket unreliableCount;
  private final MessageTokenBucket unreliableBytes;
  private boolean started;
  private long filledNanos;
  // The longest queue that the message being taken has joined, or -1 if it was not passed on.
  private int recipientBacklogBytes;

  public MessageRateLimit(int messagesPerSecond, int bytesPerSecond) {
    count = new MessageTokenBucket(messagesPerSecond);
    smallBytes = new MessageTokenBucket(bytesPerSecond);
    uploadBytes = new MessageTokenBucket((double) UPLOAD_FACTOR * bytesPerSecond);
    unreliableCount = new MessageTokenBucket(messagesPerSecond);
    unreliableBytes = new MessageTokenBucket(bytesPerSecond);
  }

  /** Notes that the message being taken caused one to another player, who had this much queued. */
  public void passedOn(int backlogBytes) {
    recipientBacklogBytes = Math.max(recipientBacklogBytes, backlogBytes);
  }

  void advance(long nowNanos) {
    if (started && nowNanos - filledNanos <= 0) {
      return;
    }
    double seconds = started ? (nowNanos - filledNanos) / 1e9 : 0;
    started = true;
    filledNanos = nowNanos;
    count.refill(seconds);
    smallBytes.refill(seconds);
    uploadBytes.refill(seconds);
    unreliableCount.refill(seconds);
    unreliableBytes.refill(seconds);
  }

  /** Says whether a reliable message may be taken now. If so, {@link #end} must follow. */
  boolean begin(int length) {
    recipientBacklogBytes = -1;
    return count.hasTokens() && bytesFor(length).hasTokens();
  }

  /**
   * Charges for a reliable message. A heavy sender pays more as its recipients fall behind, so
   * their queues level off even if their links are slow or several players flood at once.
   */
  void end(int length) {
    MessageTokenBucket bytes = bytesFor(length);
    double price = 1;
    if (recipientBacklogBytes >= 0) {
      price = bytes == uploadBytes ? UPLOAD_FACTOR : 1;
      if (count.isHalfSpent() || bytes.isHalfSpent()) {
        price *= 1 + recipientBacklogBytes / BACKLOG_UNIT_BYTES;
      }
    }
    count.spend(1);
    bytes.spend(price * (MessageFraming.prefixBytes(length) + length));
  }

  /** Charges for an unreliable message, or returns false if it is over the rate. */
  boolean takeUnreliable(int length) {
    if (!unreliableCount.hasTokens() || !unreliableBytes.hasTokens()) {
      return false;
    }
    unreliableCount.spend(1);
    unreliableBytes.spend(length);
    return true;
  }

  private MessageTokenBucket bytesFor(int length) {
    return length > MAX_SMALL_BYTES ? uploadBytes : smallBytes;
  }
}
