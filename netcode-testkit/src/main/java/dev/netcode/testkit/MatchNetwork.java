package dev.netcode.testkit;

import dev.netcode.testkit.network.Route;
import dev.netcode.transport.ServerTransport;

/** The time and the network that a match runs on. Times run from the start of the match. */
interface MatchNetwork extends AutoCloseable {
  long nowNanos();

  /** Lets time pass until it is at least this. */
  void advanceTo(long nanos);

  ServerTransport server();

  /** Returns the match's time at which the server's clock shows a reading. */
  long nanosAtServerReading(long readingNanos);

  ClientLine connect(Route route, byte[] credential);

  @Override
  void close();
}
