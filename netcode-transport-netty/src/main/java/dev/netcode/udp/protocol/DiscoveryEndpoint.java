package dev.netcode.udp.protocol;

import java.net.InetSocketAddress;
import java.util.List;

/** One side of LAN discovery, without a socket or a clock. One thread calls both methods. */
public interface DiscoveryEndpoint {
  /** How often {@link #tick} should be called. */
  int TICK_MILLIS = 50;

  /** Takes one datagram, which may hold anything. */
  void receive(byte[] datagram, int length, InetSocketAddress from, long nowNanos);

  /** Does what is due, given the subnets that the machine is on now. */
  void tick(List<Subnet> subnets, long nowNanos);
}
