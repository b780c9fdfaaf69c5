package dev.netcode.arena;

import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code HOST:PORT}. */
final class Address implements ITypeConverter<InetSocketAddress> {
  @Override
  public InetSocketAddress convert(String text) {
    InetSocketAddress address;
    try {
      URI parts = new URI("udp://" + text.strip());
      address = new InetSocketAddress(parts.getHost(), parts.getPort());
    } catch (URISyntaxException | IllegalArgumentException unreadable) {
      throw new TypeConversionException(
          "'%s' is not HOST:PORT, such as localhost:7777 or [::1]:7777".formatted(text));
    }
    if (address.isUnresolved()) {
      throw new TypeConversionException("the host '" + address.getHostString() + "' is unknown");
    }
    return address;
  }
}
