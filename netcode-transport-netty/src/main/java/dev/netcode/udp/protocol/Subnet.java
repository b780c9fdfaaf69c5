package dev.netcode.udp.protocol;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.List;

/** An IPv4 network that this machine is on, given by the machine's address in it. */
public record Subnet(Inet4Address own, int prefixLength) {
  /** Some drivers report a prefix of 0, which would make the whole internet local. */
  private static final int MIN_PREFIX_LENGTH = 8;

  /** A smaller network has no broadcast address. */
  private static final int MAX_PREFIX_LENGTH = 30;

  public Subnet {
    assert isLan(prefixLength);
  }

  /** Says whether discovery runs on a network with such a prefix. */
  public static boolean isLan(int prefixLength) {
    return prefixLength >= MIN_PREFIX_LENGTH && prefixLength <= MAX_PREFIX_LENGTH;
  }

  /** Says whether a datagram's source is a port of one machine on one of the subnets. */
  static boolean anyHas(List<Subnet> subnets, InetSocketAddress source) {
    return source.getPort() != 0
        && source.getAddress() instanceof Inet4Address address
        && subnets.stream().anyMatch(subnet -> subnet.has(bits(address)))
        && subnets.stream().noneMatch(subnet -> subnet.broadcastBits() == bits(address));
  }

  /** Returns the address that reaches every machine on the subnet. */
  public InetAddress broadcast() {
    try {
      return InetAddress.getByAddress(
          ByteBuffer.allocate(Integer.BYTES).putInt(broadcastBits()).array());
    } catch (UnknownHostException impossible) {
      throw new AssertionError(impossible);
    }
  }

  private boolean has(int address) {
    return (address | hostMask()) == broadcastBits() && (address & hostMask()) != 0;
  }

  private int broadcastBits() {
    return bits(own) | hostMask();
  }

  private int hostMask() {
    return -1 >>> prefixLength;
  }

  private static int bits(Inet4Address address) {
    return ByteBuffer.wrap(address.getAddress()).getInt();
  }
}
