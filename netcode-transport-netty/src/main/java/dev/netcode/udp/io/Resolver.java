package dev.netcode.udp.io;

import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;

/** Finds a server's addresses. It may block. */
@FunctionalInterface
public interface Resolver {
  List<InetSocketAddress> resolve() throws UnknownHostException;
}
