package dev.netcode.udp.protocol;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/**
 * A layer between an {@link Endpoint} and its socket, which finds a path through home routers. An
 * endpoint that is given one as its sink passes it the datagrams of {@link TraversalFormat}, and
 * the time. To the endpoint a path through the relay is just another address, so its own change of
 * address moves a session between paths.
 */
public abstract sealed class Traversal implements DatagramSink
    permits HostTraversal, GuestTraversal {
  private final DatagramSink socket;
  private final byte[] wrapped = new byte[PacketFormat.MAX_DATAGRAM_BYTES];
  private final byte[] unwrapped = new byte[PacketFormat.MAX_DATAGRAM_BYTES];

  Traversal(DatagramSink socket) {
    this.socket = socket;
  }

  /** Takes a datagram of {@link TraversalFormat}, from anyone. */
  abstract void receive(
      Endpoint endpoint, byte[] packet, int length, InetSocketAddress from, long nowNanos);

  abstract void runTimers(Endpoint endpoint, long nowNanos);

  final void sendDirect(byte[] datagram, int length, InetSocketAddress to) {
    socket.send(datagram, length, to);
  }

  final void sendControl(ByteBuffer control, InetSocketAddress to) {
    TraversalFormat.send(control, socket, to);
  }

  final void sendThrough(InetSocketAddress relay, long link, byte[] datagram, int length) {
    // Only a caller that ignores the transport's largest payload makes one that is too long.
    if (length + TraversalFormat.HEADER_BYTES <= wrapped.length) {
      socket.send(wrapped, TraversalFormat.wrap(link, datagram, length, wrapped), relay);
    }
  }

  /** Gives the endpoint what a relay forwarded, as if it came from an address. */
  final void unwrap(
      Endpoint endpoint, byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    int inner = length - TraversalFormat.HEADER_BYTES;
    System.arraycopy(packet, TraversalFormat.HEADER_BYTES, unwrapped, 0, inner);
    endpoint.receivePlain(unwrapped, inner, from, nowNanos);
  }
}
