package dev.netcode.testkit.network;

import static dev.netcode.udp.simulation.SimulatedEndpoint.MAX_CREDENTIAL_BYTES;

import dev.netcode.udp.simulation.SimulatedEndpoint;
import java.time.Duration;
import java.util.Map;

/**
 * One server and any number of clients in virtual time, which moves only when the caller advances
 * it or an endpoint waits. The same seed and the same calls give the same run. One thread uses a
 * network and all its endpoints.
 *
 * <p>Each connection runs the UDP transport's own protocol, without its encryption and its limits
 * on connections and rates. Unlike over UDP, a datagram that the link duplicates is delivered
 * twice. Connecting takes three round trips, and lost steps are repeated. Datagrams leave on a
 * flush. Keep-alives flow whether or not an endpoint polls. A close reaches the peer after the
 * link's delay, and if it is lost is repeated for up to 3 s. Closing never waits: the last messages
 * go on their way as time passes, and the close follows them.
 */
public final class VirtualNetwork {
  /** The largest payload. Sending more throws. */
  public static final int MAX_PAYLOAD_BYTES = SimulatedEndpoint.MAX_PAYLOAD_BYTES;

  /** How many datagrams each end of a connection holds between polls. The oldest are dropped. */
  public static final int INBOX_DATAGRAMS = 1_024;

  final EventQueue timeline = new EventQueue();

  private final long seed;
  private final VirtualServer server;
  private SimulatedEndpoint.Timeouts timeouts = SimulatedEndpoint.DEFAULT_TIMEOUTS;
  private int clients;

  /** Starts a network at time zero. */
  public VirtualNetwork(long seed) {
    this.seed = seed;
    this.server = new VirtualServer(this, newClock(-1));
  }

  /** Returns the seed. */
  public long seed() {
    return seed;
  }

  /** Returns the server's transport, the same one on every call. */
  public VirtualServer server() {
    return server;
  }

  /** Starts connecting a client that has no credential. */
  public VirtualClient connect(Route route) {
    return connect(route, new byte[0]);
  }

  /**
   * Starts connecting a client with a credential of up to 1,024 bytes. Its faults depend on the
   * seed and on how many came before it.
   */
  public VirtualClient connect(Route route, byte[] credential) {
    Quantities.require(
        credential.length <= MAX_CREDENTIAL_BYTES,
        "the credential is " + credential.length + " bytes; give at most " + MAX_CREDENTIAL_BYTES);
    return new VirtualClient(this, clients++, route, credential);
  }

  /**
   * Changes the timeouts of every connection. They run on the network's time.
   *
   * @param silence after this long without a sign of its peer, an end is reconnecting, or gives up
   *     if it never connected. From 100 ms to 1 hour, as for UDP; the default is 10 s.
   * @param resume after this much longer, it closes as timed out. At most 1 hour; the default is 20
   *     s.
   */
  public void setTimeouts(Duration silence, Duration resume) {
    timeouts = new SimulatedEndpoint.Timeouts(silence, resume);
  }

  /** Returns the network's time, which starts at zero and has no drift. */
  public long nowNanos() {
    return timeline.nowNanos();
  }

  /** Lets time pass. What arrives meanwhile waits for its endpoint's next poll. */
  public void advance(Duration duration) {
    advanceTo(nowNanos() + Quantities.nanos("the time to advance", duration));
  }

  /** Lets time pass until {@link #nowNanos()} is this. An earlier time does nothing. */
  public void advanceTo(long networkNanos) {
    timeline.advanceTo(networkNanos);
  }

  SimulatedEndpoint.Timeouts timeouts() {
    return timeouts;
  }

  VirtualClock newClock(int endpoint) {
    return new VirtualClock(timeline, new FaultRandom(seed).fork(endpoint).seed());
  }

  VirtualPath newPath(int client, Direction direction, Route route) {
    return new VirtualPath(
        timeline,
        direction,
        new LinkModel(seed, client, direction, route, SimulatedEndpoint.OVERHEAD_BYTES));
  }

  static Map<String, Long> drops(long overflows) {
    return overflows == 0 ? Map.of() : Map.of("receive-queue-full", overflows);
  }
}
