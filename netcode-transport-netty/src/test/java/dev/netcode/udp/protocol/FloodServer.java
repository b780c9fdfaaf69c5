package dev.netcode.udp.protocol;

import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.UdpServer;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.util.Arrays;

/**
 * The target of {@link HandshakeFlood}: an echo server with default settings, in a JVM of its own.
 * For each byte on its input it prints its live heap and its drops. It ends by itself within a
 * minute.
 */
public final class FloodServer {
  private FloodServer() {}

  public static void main(String[] arguments) throws IOException {
    try (UdpServer server =
        UdpServer.builder(new InetSocketAddress(NetUtil.LOCALHOST4, 0)).bind()) {
      System.out.println(server.port());
      long startNanos = System.nanoTime();
      for (long tick = 1; tick <= 60 * 60; tick++) {
        server.poll(FloodServer::echo);
        server.flush();
        if (System.in.available() > 0) {
          System.in.readNBytes(1);
          var memory = ManagementFactory.getMemoryMXBean();
          memory.gc();
          System.out.println(memory.getHeapMemoryUsage().getUsed() / 1024);
          System.out.println(server.drops());
        }
        server.waitUntil(startNanos + tick * HandshakeFlood.TICK_NANOS);
      }
    }
  }

  private static Receiver echo(Connection connection) {
    return new Receiver() {
      @Override
      public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
        connection.send(Arrays.copyOfRange(bytes, offset, offset + length), length);
      }

      @Override
      public void closed(Disconnect why) {}
    };
  }
}
