package dev.netcode.udp;

import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an address that a person typed, on a command line or in a menu. */
public final class UdpAddresses {
  private static final Pattern HOST_AND_PORT = Pattern.compile("(\\[.+\\]|[^:\\s]+):(\\d{1,5})");

  private UdpAddresses() {}

  /**
   * Reads {@code HOST:PORT}, with an IPv6 address in brackets. It looks the host up, which may
   * block.
   *
   * @throws IllegalArgumentException if the text has another form, or the host is unknown
   */
  public static InetSocketAddress parse(String text) {
    Matcher parts = HOST_AND_PORT.matcher(Whitespace.strip(text));
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw new IllegalArgumentException(
          String.format(
              "'%s' is not HOST:PORT, such as localhost:7777 or [::1]:7777, with a port up to 65535",
              text));
    }
    var address = new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2)));
    if (address.isUnresolved()) {
      throw new IllegalArgumentException("the host '" + parts.group(1) + "' is unknown");
    }
    return address;
  }
}
