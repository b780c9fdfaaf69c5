package dev.netcode.testkit;

import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.transport.ClientTransport;
import java.time.Duration;

/** One client's transport, with the controls over its route that every match network has. */
interface ClientLine {
  ClientTransport transport();

  Route route();

  void setRoute(Route route);

  void cut(Direction direction, Duration length);

  /** Ends the faults that only this kind of network has, such as clock drift. */
  default void endOwnFaults() {}
}
