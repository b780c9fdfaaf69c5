package dev.netcode.webtransport.session;

import dev.netcode.session.WebFormat;
import dev.netcode.session.WebSession;
import dev.netcode.udp.protocol.AddressGroup;
import dev.netcode.udp.protocol.TokenBucket;
import io.netty.util.NetUtil;

/** The server's side of a browser's session. It sends on the link that joined or last resumed. */
final class WebServerSession extends WebSession {
  /** The secret with which the browser resumes on another link. */
  final byte[] token;

  /** The address that joined. Per-address limits count the session there. */
  final AddressGroup source;

  /** It belongs to the session, so that a new link brings no new burst. */
  final TokenBucket rate;

  volatile WebLink link;

  private final WebEndpoint endpoint;

  WebServerSession(
      WebEndpoint endpoint,
      WebLink link,
      byte[] token,
      AddressGroup source,
      TokenBucket rate,
      long nowNanos) {
    super(nowNanos);
    this.endpoint = endpoint;
    this.link = link;
    this.token = token;
    this.source = source;
    this.rate = rate;
    // The browser takes the server's timeout as its own.
    establish(timeoutMillis(), nowNanos);
  }

  String address() {
    return NetUtil.toSocketAddressString(link.peer());
  }

  @Override
  protected void handshake(byte[] packet, long nowNanos) {
    byte[] accept =
        WebFormat.accept(token, timeoutMillis(), (int) endpoint.settings.resumeGrace().toMillis());
    sendPacket(accept, accept.length);
  }

  @Override
  protected void sendPacket(byte[] packet, int length) {
    link.send(packet, length);
  }

  @Override
  protected void wakeBy(long deadlineNanos) {
    endpoint.wakeBy(deadlineNanos);
  }

  @Override
  protected long timeoutNanos() {
    return endpoint.settings.timeout().toNanos();
  }

  @Override
  protected long resumeGraceNanos() {
    return endpoint.settings.resumeGrace().toNanos();
  }

  @Override
  protected boolean pingsWhileReconnecting() {
    return false;
  }

  @Override
  protected void ended() {
    endpoint.release(this);
  }

  private int timeoutMillis() {
    return (int) endpoint.settings.timeout().toMillis();
  }
}
