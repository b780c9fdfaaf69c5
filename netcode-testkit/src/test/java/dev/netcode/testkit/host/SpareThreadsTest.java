package dev.netcode.testkit.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.server.GameHost;
import dev.netcode.udp.UdpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SpareThreadsTest {
  @Test
  void aSpareThreadEndsOnceNoMatchIsSlow() throws InterruptedException {
    CountDownLatch held = new CountDownLatch(3);
    CountDownLatch ended = new CountDownLatch(1);
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try (GameHost host = GameHost.builder().threads(1).build(UdpServer.builder(loopback).bind())) {
      for (int match = 0; match < 3; match++) {
        host.open("m" + match, GameHostTest.server())
            .execute(
                world -> {
                  held.countDown();
                  released.join();
                });
      }
      new Thread(
              () ->
                  host.run(
                      work ->
                          new Thread(
                              () -> {
                                work.run();
                                ended.countDown();
                              })))
          .start();
      boolean allHeld = held.await(10, TimeUnit.SECONDS);
      released.complete(true);
      assertThat(allHeld).isTrue();
      assertThat(ended.await(10, TimeUnit.SECONDS)).isTrue();
    }
  }
}
