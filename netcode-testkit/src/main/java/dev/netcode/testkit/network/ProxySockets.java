package dev.netcode.testkit.network;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A proxy's sockets: one that listens, and one to the server for each client. */
final class ProxySockets {
  private static final Logger LOG = LoggerFactory.getLogger(ProxySockets.class);
  private static final int SOCKET_BUFFER_BYTES = 4 << 20;
  private static final int READS_PER_TURN = 64;

  final InetSocketAddress server;
  final InetSocketAddress address;
  final DatagramChannel listener;

  private final Selector selector;

  // Holds the largest UDP datagram, so that none is cut short.
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(65_536);

  ProxySockets(InetSocketAddress listen, InetSocketAddress target) throws IOException {
    // A server bound to every interface reports the wildcard as its address.
    server =
        target.getAddress().isAnyLocalAddress()
            ? new InetSocketAddress(InetAddress.getLoopbackAddress(), target.getPort())
            : target;
    selector = Selector.open();
    try {
      listener = open(listen);
      address = (InetSocketAddress) listener.getLocalAddress();
      Quantities.require(
          !reachesListener(server), "the proxy would forward to itself; listen on another port");
    } catch (IOException | RuntimeException failure) {
      close();
      throw failure;
    }
  }

  DatagramChannel openServerSide() throws IOException {
    InetAddress host = server.getAddress();
    return open(host.isLoopbackAddress() ? new InetSocketAddress(host, 0) : null);
  }

  void attach(ProxyClient client) {
    client.serverSide.keyFor(selector).attach(client);
  }

  /** Waits for datagrams, and hands over a bounded number from each socket. */
  void receive(long timeoutMillis, Handler handler) throws IOException {
    selector.select(timeoutMillis);
    for (SelectionKey key : selector.selectedKeys()) {
      ProxyClient owner = (ProxyClient) key.attachment();
      for (int read = 0; read < READS_PER_TURN; read++) {
        InetSocketAddress source =
            (InetSocketAddress) ((DatagramChannel) key.channel()).receive(buffer.clear());
        if (source == null) {
          break;
        }
        byte[] bytes = new byte[buffer.flip().remaining()];
        buffer.get(bytes);
        handler.received(owner, source, bytes);
      }
    }
    selector.selectedKeys().clear();
  }

  boolean isServer(InetSocketAddress source) {
    // A server on the wildcard address answers any loopback address from 127.0.0.1.
    return source.equals(server)
        || (source.getPort() == server.getPort()
            && source.getAddress().isLoopbackAddress()
            && server.getAddress().isLoopbackAddress());
  }

  void wakeUp() {
    selector.wakeup();
  }

  void close() {
    if (selector.isOpen()) {
      selector.keys().forEach(key -> release(key.channel()));
      release(selector);
    }
  }

  static void release(Closeable resource) {
    try {
      resource.close();
    } catch (IOException failure) {
      LOG.warn("The proxy could not close a socket", failure);
    }
  }

  private boolean reachesListener(InetSocketAddress target) throws IOException {
    InetAddress host = target.getAddress();
    return target.equals(address)
        || (target.getPort() == address.getPort()
            && address.getAddress().isAnyLocalAddress()
            && (host.isLoopbackAddress() || NetworkInterface.getByInetAddress(host) != null));
  }

  private DatagramChannel open(@Nullable InetSocketAddress local) throws IOException {
    DatagramChannel channel = DatagramChannel.open();
    try {
      channel.setOption(StandardSocketOptions.SO_RCVBUF, SOCKET_BUFFER_BYTES).bind(local);
      channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
      return channel;
    } catch (IOException | RuntimeException failure) {
      channel.close();
      throw failure;
    }
  }

  interface Handler {
    /**
     * Takes a datagram. The owner is the client whose server-side socket received it, or null if
     * the listening socket did.
     */
    void received(@Nullable ProxyClient owner, InetSocketAddress source, byte[] bytes);
  }
}
