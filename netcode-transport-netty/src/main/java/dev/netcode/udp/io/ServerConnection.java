package dev.netcode.udp.io;

import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.protocol.UdpSession;
import io.netty.util.NetUtil;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session as the game's thread sees it. */
final class ServerConnection implements Connection, Recipient {
  private final UdpSession session;
  private final byte[] credential;
  private final ServerLink server;
  private final Recipient toSession;
  private @Nullable Receiver receiver;
  private ConnectionState shownState = ConnectionState.CONNECTED;
  private boolean closed;

  ServerConnection(UdpSession session, byte[] credential, ServerLink server) {
    this.session = session;
    this.credential = credential;
    this.server = server;
    toSession = (bytes, offset, length, nanos) -> session.send(bytes, offset, length);
  }

  @Override
  public byte[] credential() {
    return credential.clone();
  }

  @Override
  public String address() {
    return NetUtil.toSocketAddressString(session.peer());
  }

  @Override
  public ConnectionState state() {
    ConnectionState live = session.state();
    if (live != ConnectionState.CLOSED) { // Closed is shown only once a poll has said why.
      shownState = live;
    }
    return isClosed() ? ConnectionState.CLOSED : shownState;
  }

  @Override
  public void send(byte[] payload, int length) {
    SendQueue.checkPayload(payload, length);
    if (!isClosed()) {
      server.outbox.send(toSession, payload, length);
    }
  }

  @Override
  public void close(Disconnect why) {
    closeWith(() -> session.close(why, System.nanoTime()));
  }

  @Override
  public void close(Disconnect why, Farewell farewell) {
    closeWith(() -> session.close(why, farewell, System.nanoTime()));
  }

  private void closeWith(Runnable onIoThread) {
    if (!isClosed()) {
      closed = true;
      receiver = null;
      server.forget(this);
      server.outbox.run(onIoThread);
    }
  }

  @Override
  public void deliver(byte[] bytes, int offset, int length, long nanos) {
    if (!isClosed() && receiver != null) {
      receiver.received(bytes, offset, length, nanos);
    }
  }

  void open(Function<Connection, Receiver> acceptor) {
    try {
      Receiver accepted = acceptor.apply(this);
      receiver = closed ? null : accepted;
    } finally {
      if (receiver == null) {
        close(new Disconnect(Disconnect.Reason.ERROR, "The server failed to take the connection"));
      }
    }
  }

  void end(Disconnect why) {
    if (!isClosed() && receiver != null) {
      closed = true;
      server.forget(this);
      Receiver last = receiver;
      receiver = null;
      last.closed(why);
    }
  }

  private boolean isClosed() {
    return closed || server.isClosed();
  }
}
