package dev.netcode.udp.io;

import dev.netcode.udp.protocol.DatagramSink;
import dev.netcode.udp.protocol.DiscoveryEndpoint;
import dev.netcode.udp.protocol.DiscoveryFormat;
import dev.netcode.udp.protocol.Subnet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The socket and the thread of one side of LAN discovery. It uses no event loop, because listing
 * the machine's interfaces blocks, which would delay a game's datagrams.
 */
public final class DiscoverySocket implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DiscoverySocket.class);
  private static final long TICK_NANOS =
      TimeUnit.MILLISECONDS.toNanos(DiscoveryEndpoint.TICK_MILLIS);
  private static final long RESCAN_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final DatagramSocket socket;
  private final Thread thread;

  /** Binds the address, and runs the endpoint that the function makes from this socket's sink. */
  public DiscoverySocket(
      InetSocketAddress local, Function<DatagramSink, DiscoveryEndpoint> endpoint) {
    socket = bind(local);
    DiscoveryEndpoint made = endpoint.apply(this::send);
    thread = new Thread(() -> run(made), "netcode-lan");
    thread.setDaemon(true);
    thread.start();
  }

  /** Returns the port that it has bound. */
  public int port() {
    return socket.getLocalPort();
  }

  @Override
  public void close() {
    socket.close();
    IoLoop.join(thread, IoLoop.JOIN_MILLIS);
  }

  private static DatagramSocket bind(InetSocketAddress local) {
    DatagramSocket socket = null;
    try {
      socket = new DatagramSocket(null);
      // The hosts on one machine share their port, and each gets a copy of a broadcast.
      socket.setReuseAddress(local.getPort() != 0);
      socket.setBroadcast(true);
      socket.setSoTimeout(DiscoveryEndpoint.TICK_MILLIS);
      socket.bind(local);
      return socket;
    } catch (SocketException e) {
      if (socket != null) {
        socket.close();
      }
      throw new UncheckedIOException(
          "Cannot open UDP port "
              + local.getPort()
              + " for LAN discovery ("
              + e.getMessage()
              + "). Close the program that holds it, or share the invite instead",
          e);
    }
  }

  private void run(DiscoveryEndpoint endpoint) {
    // The extra byte makes an oversize datagram differ from a valid one.
    byte[] buffer = new byte[DiscoveryFormat.QUERY_BYTES + 1];
    List<Subnet> subnets = List.of();
    long nextScanNanos = System.nanoTime();
    long nextTickNanos = nextScanNanos;
    while (!socket.isClosed()) {
      long nowNanos = System.nanoTime();
      if (nowNanos - nextScanNanos >= 0) {
        subnets = scan();
        nextScanNanos = nowNanos + RESCAN_NANOS;
      }
      if (nowNanos - nextTickNanos >= 0) {
        endpoint.tick(subnets, nowNanos);
        nextTickNanos = nowNanos + TICK_NANOS;
      }
      DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
      if (receive(packet)) {
        var from = new InetSocketAddress(packet.getAddress(), packet.getPort());
        endpoint.receive(buffer, packet.getLength(), from, System.nanoTime());
      }
    }
  }

  private boolean receive(DatagramPacket packet) {
    try {
      socket.receive(packet);
      return true;
    } catch (SocketTimeoutException quiet) {
      return false;
    } catch (IOException e) {
      if (!socket.isClosed()) {
        LOG.debug("LAN discovery cannot receive", e);
        LockSupport.parkNanos(TICK_NANOS);
      }
      return false;
    }
  }

  private void send(byte[] datagram, int length, InetSocketAddress to) {
    try {
      socket.send(new DatagramPacket(datagram, length, to));
    } catch (IOException e) {
      // An interface may have gone since the last scan. The others must still be served.
      LOG.debug("LAN discovery cannot send to {}: {}", to, e.toString());
    }
  }

  private static List<Subnet> scan() {
    List<Subnet> subnets = new ArrayList<>();
    try {
      for (NetworkInterface device : Interfaces.list()) {
        // The other end of a point-to-point link is a carrier or a VPN provider, not a home.
        if (!device.isUp() || device.isPointToPoint()) {
          continue;
        }
        for (InterfaceAddress address : device.getInterfaceAddresses()) {
          int prefixLength = address.getNetworkPrefixLength();
          if (address.getAddress() instanceof Inet4Address own && Subnet.isLan(prefixLength)) {
            subnets.add(new Subnet(own, prefixLength));
          }
        }
      }
    } catch (SocketException e) {
      LOG.debug("LAN discovery cannot list this machine's interfaces", e);
    }
    return subnets;
  }
}
