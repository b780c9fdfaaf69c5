package dev.netcode.lab;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code [HOST:]PORT}. Without a host, the address is loopback. */
final class AddressConverter implements ITypeConverter<InetSocketAddress> {
  private static final Pattern ADDRESS = Pattern.compile("(?:(\\[.+]|[^:]+)?:)?(\\d{1,5})");

  @Override
  public InetSocketAddress convert(String text) {
    Matcher parts = ADDRESS.matcher(text.strip());
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw new TypeConversionException(
          "'"
              + text
              + "' is no address; write 7777, localhost:7777 or [::1]:7777, with a port up to 65535");
    }
    int port = Integer.parseInt(parts.group(2));
    return parts.group(1) == null
        ? new InetSocketAddress(InetAddress.getLoopbackAddress(), port)
        : new InetSocketAddress(parts.group(1), port);
  }

  static String format(InetSocketAddress address) {
    String host = address.getAddress().getHostAddress();
    return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host)
        + ":"
        + address.getPort();
  }
}
