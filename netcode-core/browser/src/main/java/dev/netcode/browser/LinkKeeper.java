package dev.netcode.browser;

import org.jspecify.annotations.Nullable;

/**
 * Keeps a session supplied with a link. A browser may close its connection when it freezes a tab,
 * or lose it without notice when the network changes, so an ended or silent one gets a successor.
 */
final class LinkKeeper {
  /** A new link gets this long to break the silence. */
  private static final long TRIAL_NANOS = 3_000_000_000L;

  // Attempts slow down, because a browser delays a page whose handshakes keep failing.
  private static final long FIRST_RETRY_NANOS = 250_000_000;
  private static final long LAST_RETRY_NANOS = 8_000_000_000L;

  /** The session, as its links see it. */
  interface Owner {
    /** Returns whether the link in use has brought nothing for too long. */
    boolean isSilent();

    /** Says that a new link is in use, which the server knows nothing about. */
    void linkChanged();

    void received(byte[] packet);

    /** Says that the link in use has ended, or that one could not be opened. */
    void linkFailed(String message);
  }

  private final Platform platform;
  private final Owner owner;

  private @Nullable Attempt current;
  private @Nullable Attempt opening;
  private long nextAttemptNanos;
  private long retryNanos = FIRST_RETRY_NANOS;

  LinkKeeper(Platform platform, Owner owner) {
    this.platform = platform;
    this.owner = owner;
    nextAttemptNanos = platform.nanoTime();
  }

  /** Starts to open a link, if one is needed and an attempt is due. */
  void maintain(long nowNanos) {
    if (opening == null && needsLink() && nowNanos - nextAttemptNanos >= 0) {
      opening = new Attempt();
    }
  }

  void send(byte[] packet, int length) {
    if (current != null) {
      current.link.send(packet, length);
    }
  }

  /** Notes that the server has accepted the link in use. */
  void accepted() {
    nextAttemptNanos = platform.nanoTime();
  }

  void close() {
    discard(current);
    discard(opening);
    current = null;
    opening = null;
  }

  private boolean needsLink() {
    return current == null || owner.isSilent();
  }

  private static void discard(@Nullable Attempt attempt) {
    if (attempt != null) {
      attempt.link.close();
    }
  }

  private final class Attempt implements Platform.Listener {
    final Platform.Link link = platform.open(this);

    @Override
    public void ready() {
      if (this != opening) {
        return;
      }
      opening = null;
      retryNanos = FIRST_RETRY_NANOS;
      if (!needsLink()) {
        link.close();
        return;
      }
      discard(current);
      current = this;
      nextAttemptNanos = platform.nanoTime() + TRIAL_NANOS;
      owner.linkChanged();
    }

    @Override
    public void received(byte[] packet) {
      if (this == current) {
        owner.received(packet);
      }
    }

    @Override
    public void ended(String message) {
      if (this == opening) {
        opening = null;
        nextAttemptNanos = platform.nanoTime() + retryNanos;
        retryNanos = Math.min(2 * retryNanos, LAST_RETRY_NANOS);
        owner.linkFailed(message);
      } else if (this == current) {
        current = null;
        owner.linkFailed(message);
      }
    }
  }
}
