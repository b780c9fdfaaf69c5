package dev.netcode.transport;

import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The server's end of an in-process connection. */
final class LocalConnection implements Connection {
  private final byte[] credential;
  private final LongSupplier nanoClock;
  private final LocalPipe incoming;
  private final LocalPipe outgoing;
  private @Nullable Receiver receiver;

  LocalConnection(
      byte[] credential, LongSupplier nanoClock, LocalPipe incoming, LocalPipe outgoing) {
    this.credential = credential.clone();
    this.nanoClock = nanoClock;
    this.incoming = incoming;
    this.outgoing = outgoing;
  }

  void poll(Function<Connection, Receiver> acceptor) {
    if (incoming.isFinished()) {
      return;
    }
    if (receiver == null) {
      receiver = acceptor.apply(this);
    }
    incoming.poll(receiver);
  }

  void flush() {
    outgoing.flush(nanoClock.getAsLong());
  }

  @Override
  public byte[] credential() {
    return credential.clone();
  }

  @Override
  public String address() {
    return "local";
  }

  @Override
  public ConnectionState state() {
    return incoming.isFinished() ? ConnectionState.CLOSED : ConnectionState.CONNECTED;
  }

  @Override
  public void send(byte[] payload, int length) {
    outgoing.send(payload, length);
  }

  @Override
  public void close(Disconnect why) {
    incoming.finish();
    outgoing.end(why, nanoClock.getAsLong());
  }

  @Override
  public void close(Disconnect why, Farewell farewell) {
    outgoing.send(farewell);
    close(why);
  }
}
