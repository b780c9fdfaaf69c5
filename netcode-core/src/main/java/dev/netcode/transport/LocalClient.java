package dev.netcode.transport;

import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** The client's end of an in-process connection. */
final class LocalClient implements ClientTransport {
  private final LongSupplier nanoClock;
  private final int maxPayloadBytes;
  private final AtomicLong overflows = new AtomicLong();
  private final LocalPipe outgoing;
  final LocalPipe incoming;

  LocalClient(LongSupplier nanoClock, int maxPayloadBytes, LocalPipe outgoing) {
    this.nanoClock = nanoClock;
    this.maxPayloadBytes = maxPayloadBytes;
    this.outgoing = outgoing;
    incoming = new LocalPipe(maxPayloadBytes, overflows);
  }

  @Override
  public ConnectionState state() {
    return incoming.isFinished() ? ConnectionState.CLOSED : ConnectionState.CONNECTED;
  }

  @Override
  public void poll(Receiver receiver) {
    incoming.poll(receiver);
  }

  @Override
  public void send(byte[] payload, int length) {
    outgoing.send(payload, length);
  }

  @Override
  public long nanoTime() {
    return nanoClock.getAsLong();
  }

  @Override
  public int maxPayloadBytes() {
    return maxPayloadBytes;
  }

  @Override
  public void flush() {
    outgoing.flush(nanoTime());
  }

  @Override
  public Map<String, Long> drops() {
    long count = overflows.get();
    return count == 0 ? Map.of() : Map.of(LocalServer.OVERFLOW, count);
  }

  @Override
  public void close() {
    incoming.finish();
    outgoing.end(new Disconnect(Disconnect.Reason.LEFT, "The client left."), nanoTime());
  }

  @Override
  public void close(Farewell farewell) {
    outgoing.send(farewell);
    close();
  }

  @Override
  public boolean isLocal() {
    return true;
  }
}
