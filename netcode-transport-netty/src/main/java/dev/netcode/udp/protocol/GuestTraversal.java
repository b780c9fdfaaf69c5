package dev.netcode.udp.protocol;

import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The guest's half of traversal. It sends through the relay until a probe shows that a direct path
 * works, and goes back to the relay when that path's probes are no longer answered. It ignores the
 * address that the endpoint sends to.
 */
public final class GuestTraversal extends Traversal {
  private static final long EAGER_INTERVAL_NANOS = 100_000_000;
  private static final long USUAL_INTERVAL_NANOS = 250_000_000;
  private static final long RELAYED_INTERVAL_NANOS = 500_000_000;
  private static final long SLOW_INTERVAL_NANOS = 2_000_000_000;

  // For this long after the start or the loss of a path, a direct one is looked for eagerly.
  private static final long SEARCH_NANOS = 5_000_000_000L;

  // Five probes in a row are then lost.
  private static final long DEAD_PATH_NANOS = 1_300_000_000;

  // A restarted relay hears from its hosts within this time, so only then is its refusal believed.
  private static final long OUTDATED_NANOS = 3_000_000_000L;

  private final InviteContent invite;
  private final long link;

  // The probe to candidate i carries this nonce plus i, so a reply shows which one works.
  private final long firstProbeNonce;

  // The invite's addresses, and last the one at which the relay sees the host, or null.
  private final List<@Nullable InetSocketAddress> candidates;
  private final long startNanos;
  private volatile int direct = -1;
  private int lastDirect;
  private long directHeardNanos;
  private long searchEndNanos;
  private long probeNanos;
  private long joinNanos;
  private long cookie;
  private boolean cookieRetried;
  private boolean joined;
  private boolean hostHeardThroughRelay;
  private boolean everReached;
  private int relayRefusal;
  private boolean hostRefused;

  public GuestTraversal(InviteContent invite, DatagramSink socket, Random random, long nowNanos) {
    super(socket);
    this.invite = invite;
    link = random.nextLong();
    firstProbeNonce = random.nextLong();
    candidates = new ArrayList<>(invite.addresses());
    candidates.add(null);
    startNanos = nowNanos;
    searchEndNanos = nowNanos + SEARCH_NANOS;
    probeNanos = nowNanos;
    joinNanos = nowNanos;
  }

  /** Says whether datagrams now go through the relay. Any thread may call this. */
  public boolean isRelayed() {
    return direct < 0 && invite.relay() != null;
  }

  @Override
  public void send(byte[] datagram, int length, InetSocketAddress ignored) {
    InetSocketAddress host = direct < 0 ? null : candidates.get(direct);
    InetSocketAddress relay = invite.relay();
    if (host != null) {
      sendDirect(datagram, length, host);
    } else if (relay != null && joined) {
      sendThrough(relay, link, datagram, length);
    } else if (relay == null && everReached) {
      // With no other path, the silent one is the best hope.
      sendDirect(datagram, length, invite.addresses().get(lastDirect));
    }
  }

  @Override
  void receive(
      Endpoint endpoint, byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    long nonce = TraversalFormat.nonce(packet);
    long candidate = nonce - firstProbeNonce;
    if (candidate >= 0
        && candidate < candidates.size()
        && candidates.get((int) candidate) != null) {
      hostRefused |= packet[0] == TraversalFormat.REFUSED;
      if (packet[0] == TraversalFormat.PROBE_REPLY && (direct < 0 || direct == candidate)) {
        direct = (int) candidate;
        lastDirect = direct;
        directHeardNanos = nowNanos;
        everReached = true;
      }
    } else if (nonce != link) {
      endpoint.drops.count(Drop.UNKNOWN_CONNECTION);
    } else if (packet[0] == TraversalFormat.FORWARD) {
      hostHeardThroughRelay = true;
      unwrap(endpoint, packet, length, from, nowNanos);
    } else if (from.equals(invite.relay())) {
      fromRelay(packet, nowNanos);
    }
  }

  private void fromRelay(byte[] packet, long nowNanos) {
    ByteBuffer body = TraversalFormat.body(packet);
    if (packet[0] == TraversalFormat.COOKIE) {
      cookie = body.getLong();
      // Only one cookie is answered at once, or a relay that rejects them all would cause a storm.
      if (!cookieRetried) {
        cookieRetried = true;
        join();
      }
    } else if (packet[0] == TraversalFormat.REFUSED) {
      relayRefusal = body.get();
    } else if (packet[0] == TraversalFormat.JOINED) {
      joined = true;
      everReached = true;
      relayRefusal = 0;
      InetSocketAddress host = TraversalFormat.getAddress(body);
      int last = candidates.size() - 1;
      if (TraversalFormat.isUnicast(host) && !host.equals(candidates.get(last))) {
        candidates.set(last, host);
        direct = direct == last ? -1 : direct;
        searchEndNanos = nowNanos + SEARCH_NANOS;
      }
    }
  }

  @Override
  void runTimers(Endpoint endpoint, long nowNanos) {
    if (endpoint instanceof ClientEndpoint client
        && client.state() == ConnectionState.CLOSED
        && client.isIdle()) {
      return; // Further requests would keep a place at the relay for a guest who has gone.
    }
    if (direct >= 0 && nowNanos - directHeardNanos > DEAD_PATH_NANOS) {
      direct = -1;
      searchEndNanos = nowNanos + SEARCH_NANOS;
      joinNanos = nowNanos;
    }
    if (nowNanos - probeNanos >= 0) {
      boolean searching = nowNanos - searchEndNanos < 0 || invite.relay() == null;
      probeNanos =
          nowNanos + (direct >= 0 || searching ? USUAL_INTERVAL_NANOS : SLOW_INTERVAL_NANOS);
      probe();
    }
    endpoint.wakeBy(probeNanos);
    if (invite.relay() != null) {
      if (nowNanos - joinNanos >= 0) {
        // Each request also repeats the introduction, without which the host ignores this guest.
        boolean starting = !hostHeardThroughRelay && nowNanos - startNanos < OUTDATED_NANOS;
        joinNanos =
            nowNanos
                + (direct >= 0
                    ? SLOW_INTERVAL_NANOS
                    : starting ? EAGER_INTERVAL_NANOS : RELAYED_INTERVAL_NANOS);
        cookieRetried = false;
        join();
      }
      endpoint.wakeBy(joinNanos);
    }
  }

  /** Returns why the host cannot be joined, once that is certain, or else null. */
  @Nullable Disconnect failure(long nowNanos) {
    boolean gone =
        invite.relay() == null ? hostRefused : relayRefusal == TraversalFormat.NO_SUCH_ROOM;
    return !everReached && gone && nowNanos - startNanos >= OUTDATED_NANOS ? outdated() : null;
  }

  /** Puts the failure of a handshake in the terms of the invite. */
  Disconnect explain(Disconnect why) {
    if (why.reason() == Reason.WRONG_KEY
        || (!everReached && hostRefused && invite.relay() == null)) {
      return new Disconnect(why.reason(), outdated().detail());
    }
    if (why.reason() != Reason.TIMED_OUT) {
      return why;
    }
    String relay =
        invite.relay() == null
            ? "The invite names no relay, so it works only on the host's own network."
            : joined
                ? "The relay knows it, but it may have just left."
                : "Its relay " + HostTraversal.describe(relayRefusal) + ".";
    return new Disconnect(
        Reason.TIMED_OUT,
        "The invite's host did not answer. "
            + relay
            + " If the game has ended, ask for a new invite.");
  }

  private static Disconnect outdated() {
    return new Disconnect(
        Reason.REFUSED,
        "The invite is out of date: its game has ended. Ask the host for a new one.");
  }

  private void probe() {
    for (int index = 0; index < candidates.size(); index++) {
      InetSocketAddress candidate = candidates.get(index);
      if (candidate != null && (direct < 0 || direct == index)) {
        sendControl(
            TraversalFormat.control(TraversalFormat.PROBE, firstProbeNonce + index)
                .putLong(invite.room()),
            candidate);
      }
    }
  }

  private void join() {
    InetSocketAddress relay = invite.relay();
    if (relay != null) {
      sendControl(
          TraversalFormat.request(TraversalFormat.JOIN, link, cookie).putLong(invite.room()),
          relay);
    }
  }
}
