package dev.netcode.arena.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.arena.rules.Rules;
import dev.netcode.client.GameClient;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MonitorTest {
  private static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @Test
  void metricsFollowTheMatchAndHealthFailsWhileItsTicksStop() throws Exception {
    Semaphore gate = new Semaphore(1, true);
    var rules =
        Rules.server()
            .onTick(
                world -> {
                  gate.acquireUninterruptibly();
                  gate.release();
                });
    UdpServer socket = UdpServer.builder(LOOPBACK).bind();
    try (Monitor monitor = new Monitor(LOOPBACK);
        ArenaHost host = new ArenaHost(unused -> rules, socket, 1, 2, monitor.registry());
        DatagramSocket stray = new DatagramSocket(LOOPBACK)) {
      assertThat(health(monitor)).isEqualTo(503);
      monitor.watch(host);
      assertThat(host.isTicking()).as("before its thread runs").isFalse();
      host.openDefaultMatch();
      host.start();
      stray.send(new DatagramPacket(new byte[1], 1, socket.address()));
      String label = "match=\"" + socket.port() + "\"}";
      await(() -> metrics(monitor).contains("arena_players{" + label + " 2.0"));
      await(() -> metrics(monitor).contains("total{cause=\"malformed\"," + label + " 1.0"));
      await(() -> !metrics(monitor).contains("arena_tick_seconds_count{" + label + " 0"));
      assertThat(metrics(monitor)).contains("arena_tick_seconds_bucket");
      await(() -> health(monitor) == 200);

      gate.acquire();
      try {
        await(() -> health(monitor) == 503);
        assertThat(host.isTicking()).isFalse();
      } finally {
        gate.release();
      }
      await(() -> health(monitor) == 200);
      assertThat(host.gameHost().stats().totals().overruns()).isPositive();

      host.stop(Duration.ofDays(1)); // Bots do not hold up a drain.
      assertThat(host.await()).isTrue();
    }
  }

  @Test
  void aNamedMatchHasItsOwnBotsAndSeriesUntilItEnds() throws Exception {
    UdpServer socket = UdpServer.builder(LOOPBACK).bind();
    try (Monitor monitor = new Monitor(LOOPBACK);
        ArenaHost host = new ArenaHost(unused -> Rules.server(), socket, 2, 1, monitor.registry());
        var client =
            GameClient.builder(Rules.GAME)
                .match("Red")
                .build(UdpClient.builder(socket.address()).connect())) {
      monitor.watch(host);
      host.start();
      String players = "arena_players{match=\"" + socket.port() + "/red\"} 2.0";
      await(
          () -> {
            client.update(Rules.GAME.blankInput());
            return metrics(monitor).contains(players);
          });
      assertThat(metrics(monitor)).contains("arena_matches{port=\"" + socket.port() + "\"} 1.0");

      host.gameHost().find("red").close();
      await(() -> !metrics(monitor).contains("/red"));
      assertThat(host.isTicking()).isTrue();
    }
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(20);
    }
  }

  private static int health(Monitor monitor) throws IOException {
    return get(monitor, "/health").getResponseCode();
  }

  private static String metrics(Monitor monitor) throws IOException {
    try (InputStream body = get(monitor, "/metrics").getInputStream()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  private static HttpURLConnection get(Monitor monitor, String path) throws IOException {
    URI uri = URI.create("http://localhost:" + monitor.address().getPort() + path);
    return (HttpURLConnection) uri.toURL().openConnection();
  }
}
