package dev.netcode.webtransport.session;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * One WebTransport connection from a browser. A session outlives its link: a browser that has lost
 * one opens another, and resumes.
 */
public interface WebLink {
  /** Returns where the browser is now. Any thread may call this. */
  InetSocketAddress peer();

  /** Returns the origin of the page that opened it, or null if none was named. */
  @Nullable String origin();

  /** Sends one datagram. The array is valid only during the call. */
  void send(byte[] packet, int length);

  /** Sends what is waiting, and ends the link. */
  void close();
}
