package dev.netcode.udp.io;

import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** Lists the machine's network interfaces, with the failures that a JDK has on every platform. */
public final class Interfaces {
  private Interfaces() {}

  /** Returns the interfaces, up or down. It blocks. */
  public static List<NetworkInterface> list() throws SocketException {
    try {
      // Android returns null when it finds none.
      Enumeration<NetworkInterface> all = NetworkInterface.getNetworkInterfaces();
      return all == null ? List.of() : Collections.list(all);
    } catch (NullPointerException orphan) {
      // Android documents this, before API 31, for a virtual interface without a parent.
      throw (SocketException)
          new SocketException("The platform failed to list them").initCause(orphan);
    }
  }
}
