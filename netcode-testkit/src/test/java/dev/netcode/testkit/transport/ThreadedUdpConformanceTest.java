package dev.netcode.testkit.transport;

import dev.netcode.udp.UdpServer;

/** A UDP server with several I/O threads keeps the contract of one with a single thread. */
class ThreadedUdpConformanceTest extends UdpConformanceTest {
  @Override
  UdpServer.Builder configure(UdpServer.Builder builder) {
    return builder.threads(4);
  }
}
