package dev.netcode.webtransport.session;

import dev.netcode.session.CloseFormat;
import dev.netcode.session.Session;
import dev.netcode.session.WebFormat;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.io.ServerProtocol.Arrivals;
import dev.netcode.udp.protocol.AddressGroup;
import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.ServerQuota;
import dev.netcode.udp.protocol.SessionSettings;
import dev.netcode.udp.protocol.TokenBucket;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A server's table of browser sessions and of the links that carry them. A link is half open until
 * it joins or resumes. One thread passes it what happens, and the time.
 */
public final class WebEndpoint {
  private static final long IDLE_WAKE_NANOS = 1_000_000_000;

  final SessionSettings settings;

  private final Origins origins;
  private final ServerQuota quota;
  private final Arrivals arrivals;
  private final Drops drops;
  private final SecureRandom random = new SecureRandom();
  private final Map<ByteBuffer, WebServerSession> byToken = new HashMap<>();
  private final Map<WebLink, WebServerSession> byLink = new HashMap<>();

  /** The oldest is first. */
  private final Map<WebLink, HalfOpen> halfOpen = new LinkedHashMap<>();

  private int connections;
  private long wakeNanos;
  private @Nullable Disconnect shutdown;

  private record HalfOpen(AddressGroup source, TokenBucket rate, long startNanos) {}

  public WebEndpoint(
      SessionSettings settings,
      Origins origins,
      ServerQuota quota,
      Arrivals arrivals,
      Drops drops,
      long nowNanos) {
    this.settings = settings;
    this.origins = origins;
    this.quota = quota;
    this.arrivals = arrivals;
    this.drops = drops;
    wakeNanos = nowNanos;
  }

  /** Takes a link whose handshake has begun, from an address that has been proved. */
  public void opened(WebLink link, long nowNanos) {
    int perSecond = settings.datagramsPerSecond();
    TokenBucket rate = new TokenBucket(perSecond, perSecond, nowNanos);
    halfOpen.put(link, new HalfOpen(AddressGroup.of(link.peer()), rate, nowNanos));
    evictHalfOpen(nowNanos);
  }

  /** Takes any bytes that came in a datagram. The array is read only during the call. */
  public void receive(WebLink link, byte[] packet, int length, long nowNanos) {
    WebServerSession session = byLink.get(link);
    if (session != null) {
      if (isAcceptable(session.rate, packet, length, nowNanos)) {
        session.receive(packet, length, nowNanos);
      }
      return;
    }
    HalfOpen attempt = halfOpen.get(link);
    if (attempt == null) {
      drops.count(Drop.UNKNOWN_CONNECTION);
    } else if (isAcceptable(attempt.rate(), packet, length, nowNanos)) {
      receiveFirst(link, attempt, packet, length, nowNanos);
    }
  }

  /**
   * Forgets a link that has ended. Its session may still resume on another, because a browser also
   * closes links unasked, as when it freezes a tab.
   */
  public void closed(WebLink link) {
    halfOpen.remove(link);
    byLink.remove(link);
  }

  public long wakeNanos() {
    return wakeNanos;
  }

  /** Sends the keep-alives that are due, notices timeouts and frees what has ended. */
  public void advance(long nowNanos) {
    wakeNanos = nowNanos + IDLE_WAKE_NANOS;
    quota.forgetQuietSources(nowNanos);
    evictHalfOpen(nowNanos);
    for (WebServerSession session : List.copyOf(byToken.values())) {
      session.runTimers(nowNanos);
      if (session.isFinished()) {
        byToken.remove(ByteBuffer.wrap(session.token));
        close(session.link);
      }
    }
  }

  public void shutDown(Disconnect why, long nowNanos) {
    shutdown = why;
    byToken.values().forEach(session -> session.shutDown(why, nowNanos));
  }

  public boolean isIdle() {
    return byToken.values().stream().allMatch(Session::isFinished);
  }

  public boolean isRunningFarewell() {
    return byToken.values().stream().anyMatch(Session::isRunningFarewell);
  }

  public int connections() {
    return connections;
  }

  void wakeBy(long deadlineNanos) {
    if (deadlineNanos - wakeNanos < 0) {
      wakeNanos = deadlineNanos;
    }
  }

  void release(WebServerSession session) {
    connections--;
    quota.release(session.source);
  }

  private boolean isAcceptable(TokenBucket rate, byte[] packet, int length, long nowNanos) {
    if (!rate.has(1, nowNanos)) {
      drops.count(Drop.RATE_LIMIT);
      return false;
    }
    rate.take(nowNanos);
    if (length > WebFormat.MAX_PACKET_BYTES) {
      drops.count(Drop.OVERSIZE);
      return false;
    }
    if (!WebFormat.isValid(packet, length) || WebFormat.type(packet) == WebFormat.ACCEPT) {
      drops.count(Drop.MALFORMED);
      return false;
    }
    return true;
  }

  private void receiveFirst(
      WebLink link, HalfOpen attempt, byte[] packet, int length, long nowNanos) {
    int type = WebFormat.type(packet);
    if (type != WebFormat.JOIN && type != WebFormat.RESUME) {
      drops.count(Drop.UNKNOWN_CONNECTION);
    } else if (!origins.allows(link.origin())) {
      // A status of 403 would do, but a browser hides it from the page.
      refuse(
          link,
          new Disconnect(
              Reason.REFUSED,
              "The server takes no players from this page's origin, "
                  + Origins.quote(link.origin())
                  + ". Its origins(...) must name it"));
    } else if (type == WebFormat.JOIN) {
      join(link, attempt, packet, length, nowNanos);
    } else {
      resume(link, packet, length, nowNanos);
    }
  }

  private void join(WebLink link, HalfOpen attempt, byte[] packet, int length, long nowNanos) {
    if (WebFormat.version(packet) != WebFormat.VERSION) {
      drops.count(Drop.WRONG_VERSION);
      refuse(
          link,
          new Disconnect(
              Reason.MISMATCH,
              String.format(
                  "The server speaks version %d of the browser protocol, and this page version %d",
                  WebFormat.VERSION, WebFormat.version(packet))));
      return;
    }
    Disconnect refusal =
        shutdown != null ? shutdown : quota.reserve(attempt.source(), arrivals.hasRoom());
    if (refusal != null) {
      refuse(link, refusal);
      return;
    }
    connections++;
    byte[] token = new byte[WebFormat.TOKEN_BYTES];
    random.nextBytes(token);
    var session =
        new WebServerSession(this, link, token, attempt.source(), attempt.rate(), nowNanos);
    byToken.put(ByteBuffer.wrap(token), session);
    attach(link, session);
    byte[] credential = WebFormat.credential(packet, length);
    session.deliverTo(arrivals.accept(session, credential, session.source, session::address));
    session.receive(packet, length, nowNanos);
  }

  private void resume(WebLink link, byte[] packet, int length, long nowNanos) {
    WebServerSession session = byToken.get(ByteBuffer.wrap(WebFormat.token(packet)));
    if (session == null) {
      refuse(link, new Disconnect(Reason.TIMED_OUT, "The server no longer has this connection"));
      return;
    }
    close(session.link);
    attach(link, session);
    session.receive(packet, length, nowNanos);
  }

  private void attach(WebLink link, WebServerSession session) {
    halfOpen.remove(link);
    byLink.put(link, session);
    session.link = link;
  }

  /** The link stays half open. If the answer is lost, the browser asks again. */
  private static void refuse(WebLink link, Disconnect why) {
    byte[] packet = WebFormat.packet(Session.CLOSE, CloseFormat.encode(why));
    link.send(packet, packet.length);
  }

  private void evictHalfOpen(long nowNanos) {
    while (!halfOpen.isEmpty()) {
      Map.Entry<WebLink, HalfOpen> oldest = halfOpen.entrySet().iterator().next();
      if (halfOpen.size() <= ServerQuota.MAX_HALF_OPEN
          && nowNanos - oldest.getValue().startNanos() < ServerQuota.HALF_OPEN_NANOS) {
        return;
      }
      close(oldest.getKey());
    }
  }

  private void close(WebLink link) {
    closed(link);
    link.close();
  }
}
