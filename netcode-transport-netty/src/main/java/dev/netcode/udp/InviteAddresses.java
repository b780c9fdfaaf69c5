package dev.netcode.udp;

import dev.netcode.udp.io.Interfaces;
import dev.netcode.udp.protocol.InviteContent;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds the addresses that go into an invite. */
final class InviteAddresses {
  // Home networks use 192.168/16 most, and virtual machines and containers use the other private
  // blocks.
  private static final Comparator<InetAddress> LIKELIEST_FIRST =
      Comparator.comparing((InetAddress address) -> !(address instanceof Inet4Address))
          .thenComparing(address -> !address.getHostAddress().startsWith("192.168."));

  private InviteAddresses() {}

  /** Looks a name up. IPv4 comes first, because it is what every friend can reach. */
  static InetSocketAddress resolve(InetSocketAddress named) {
    try {
      InetAddress[] all =
          named.isUnresolved()
              ? InetAddress.getAllByName(named.getHostString())
              : new InetAddress[] {named.getAddress()};
      return new InetSocketAddress(
          Collections.min(Arrays.asList(all), LIKELIEST_FIRST), named.getPort());
    } catch (UnknownHostException e) {
      throw new UncheckedIOException(
          "Cannot resolve "
              + named.getHostString()
              + ". Check the name, and give the port apart from it",
          e);
    }
  }

  /** Returns the given addresses, and then as many of a socket's own as an invite has room for. */
  static List<InetSocketAddress> of(InetSocketAddress bound, List<InetSocketAddress> given) {
    List<InetSocketAddress> addresses = new ArrayList<>();
    given.forEach(address -> addresses.add(resolve(address)));
    for (InetAddress own :
        bound.getAddress().isAnyLocalAddress() ? ofMachine() : List.of(bound.getAddress())) {
      if (addresses.size() < InviteContent.MAX_ADDRESSES) {
        addresses.add(new InetSocketAddress(own, bound.getPort()));
      }
    }
    return addresses;
  }

  /**
   * Returns the machine's IPv4 addresses. IPv6 would double an invite's length, so one is listed
   * only if there are none.
   */
  private static List<InetAddress> ofMachine() {
    List<InetAddress> all = new ArrayList<>();
    try {
      for (NetworkInterface device : Interfaces.list()) {
        if (device.isUp() && !device.isLoopback()) {
          all.addAll(Collections.list(device.getInetAddresses()));
        }
      }
    } catch (SocketException e) {
      throw new UncheckedIOException("Cannot list this machine's addresses", e);
    }
    all.removeIf(address -> !(address instanceof Inet4Address) && address.isLinkLocalAddress());
    all.add(InetAddress.getLoopbackAddress());
    all.sort(Comparator.comparing(InetAddress::isLoopbackAddress).thenComparing(LIKELIEST_FIRST));
    InetAddress best = all.get(0);
    all.removeIf(
        address ->
            !address.equals(best)
                && (address.isLoopbackAddress() || !(address instanceof Inet4Address)));
    return all;
  }
}
