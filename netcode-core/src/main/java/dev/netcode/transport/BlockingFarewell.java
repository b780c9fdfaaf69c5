package dev.netcode.transport;

import java.util.concurrent.locks.LockSupport;

/** Runs a client's farewell to its end on the caller's thread, over any transport. */
final class BlockingFarewell implements Receiver {
  private final Farewell farewell;

  private BlockingFarewell(Farewell farewell) {
    this.farewell = farewell;
  }

  static void run(Farewell farewell, ClientTransport transport) {
    Receiver receiver = new BlockingFarewell(farewell);
    // A game often closes because it was interrupted, and an interrupted thread cannot park. The
    // flag is restored below.
    boolean interrupted = Thread.interrupted();
    transport.poll(receiver);
    while (transport.state() == ConnectionState.CONNECTED) {
      long nowNanos = transport.nanoTime();
      if (!farewell.advance(nowNanos, transport::send)) {
        break;
      }
      transport.flush();
      // This parks twice, because a permit left over from other code ends the first park at once.
      LockSupport.parkNanos(Farewell.INTERVAL_NANOS / 2);
      LockSupport.parkNanos(Farewell.INTERVAL_NANOS / 2);
      if (Thread.interrupted()) {
        interrupted = true;
      } else if (transport.nanoTime() == nowNanos) {
        // Simulated time does not pass for a thread that waits, so no answer can come.
        farewell.sendAll(transport::send);
        break;
      }
      transport.poll(receiver);
    }
    transport.flush();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
    farewell.received(bytes, offset, length, arrivalNanos);
  }

  @Override
  public void closed(Disconnect why) {}
}
