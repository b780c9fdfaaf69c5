package dev.netcode.browser;

import org.jspecify.annotations.Nullable;

/**
 * What the client needs from a browser. Everything above it is plain Java. Callbacks come one at a
 * time, and never during a call to the platform.
 */
interface Platform {
  /** Returns a sentence that names what the browser lacks, or null if it can connect. */
  @Nullable String missingFeature();

  long nanoTime();

  /**
   * Runs a task at an interval, and returns what stops it. In a hidden tab the interval may grow to
   * a minute, and in a frozen one nothing runs.
   */
  Runnable repeat(Runnable task, int intervalMillis);

  /** Runs a task as the player closes or leaves the page, and returns what cancels that. */
  Runnable onLeavingPage(Runnable task);

  /** Starts to open a link to the server. */
  Link open(Listener listener);

  /** One WebTransport connection. */
  interface Link {
    /** Sends one datagram, once the link is ready. The array is valid only during the call. */
    void send(byte[] packet, int length);

    void close();
  }

  /** Hears what happens to one link, perhaps even after it was closed. */
  interface Listener {
    void ready();

    /** Takes one datagram, and keeps the array. */
    void received(byte[] packet);

    /** Says that the link has ended, or could not be opened. */
    void ended(String message);
  }
}
