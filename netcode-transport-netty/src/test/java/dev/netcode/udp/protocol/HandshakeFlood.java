package dev.netcode.udp.protocol;

import static dev.netcode.transport.ConnectionState.CONNECTED;
import static dev.netcode.transport.ConnectionState.CONNECTING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.udp.QueuedReceiver;
import dev.netcode.udp.UdpClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Floods a server that it starts on loopback, while clients play and newcomers join. It exits with
 * 1 if anyone is dropped, a newcomer is slow, the heap grows or the flood falls short.
 */
public final class HandshakeFlood {
  static final long TICK_NANOS = 1_000_000_000 / 60;
  private static final int PLAYERS = 32;
  private static final int SECONDS = 20;
  private static final int DATAGRAMS_PER_SECOND = 50_000;

  private final Process server;
  private final BufferedReader reports;
  private final int port;
  private final List<Long> heapKilobytes = new ArrayList<>();
  private final List<Long> joinMillis = new ArrayList<>();
  private final QueuedReceiver echoes = new QueuedReceiver();
  private String drops = "";
  private long played;

  private HandshakeFlood(Process server) throws IOException {
    this.server = server;
    reports = server.inputReader(UTF_8);
    port = Integer.parseInt(reports.readLine());
  }

  public static void main(String[] arguments) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process server =
        new ProcessBuilder(java, "-Xmx128m", "-cp", classPath, FloodServer.class.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    boolean passed;
    try {
      passed = new HandshakeFlood(server).run();
    } finally {
      server.destroy();
    }
    System.out.println(passed ? "PASSED" : "FAILED");
    System.exit(passed ? 0 : 1);
  }

  private boolean run() throws Exception {
    List<UdpClient> players = Stream.generate(this::join).limit(PLAYERS).toList();
    sampleServer();
    FutureTask<Long> newcomers = inBackground(this::admitNewcomers);
    try (FloodSource source = new FloodSource(port)) {
      FutureTask<Long> flood = inBackground(() -> flood(source));
      boolean everyoneStayed = play(players);
      long perSecond = flood.get();
      newcomers.get();
      everyoneStayed &= source.victimState() == CONNECTED;
      // The first samples show the bounded table of half-open handshakes filling.
      List<Long> steady = heapKilobytes.subList(3, heapKilobytes.size());
      System.out.printf(
          "Flood: %d datagrams a second%nEveryone stayed: %b%nEchoed: %d of %d%n"
              + "Newcomers joined in (ms): %s%nLive heap every 2 s (KB): %s%nDrops: %s%n",
          perSecond, everyoneStayed, echoes.texts.size(), played, joinMillis, heapKilobytes, drops);
      return everyoneStayed
          && perSecond >= DATAGRAMS_PER_SECOND * 0.98
          && Collections.max(joinMillis) <= 2_000
          && Collections.max(steady) - steady.get(0) <= 2_048;
    }
  }

  private boolean play(List<UdpClient> players) {
    boolean everyoneStayed = true;
    byte[] input = new byte[150];
    long startNanos = System.nanoTime();
    for (int tick = 1; tick <= SECONDS * 60 + 30; tick++) {
      for (UdpClient player : players) {
        player.poll(echoes);
        everyoneStayed &= player.state() == CONNECTED;
        if (tick <= SECONDS * 60) { // The rest lets the last echoes arrive.
          player.send(input, input.length);
          player.flush();
          played++;
        }
      }
      LockSupport.parkNanos(startNanos + tick * TICK_NANOS - System.nanoTime());
    }
    return everyoneStayed;
  }

  private static long flood(FloodSource source) throws IOException {
    long startNanos = System.nanoTime();
    long elapsedNanos = 0;
    while (elapsedNanos < SECONDS * 1_000_000_000L) {
      source.sendUpTo(
          Math.min(source.sent() + 500, elapsedNanos * DATAGRAMS_PER_SECOND / 1_000_000_000));
      LockSupport.parkNanos(200_000);
      elapsedNanos = System.nanoTime() - startNanos;
    }
    return source.sent() * 1_000_000_000 / elapsedNanos;
  }

  private long admitNewcomers() throws IOException {
    long beginNanos = System.nanoTime();
    for (int second = 2; second < SECONDS; second += 2) {
      LockSupport.parkNanos(beginNanos + second * 1_000_000_000L - System.nanoTime());
      long startNanos = System.nanoTime();
      try (UdpClient newcomer = join()) {
        boolean joined = newcomer.state() == CONNECTED;
        joinMillis.add(joined ? (System.nanoTime() - startNanos) / 1_000_000 : Long.MAX_VALUE);
      }
      sampleServer();
    }
    return joinMillis.size();
  }

  private UdpClient join() {
    UdpClient client = UdpClient.connect("127.0.0.1", port);
    while (client.state() == CONNECTING) {
      client.poll(new QueuedReceiver());
      LockSupport.parkNanos(1_000_000);
    }
    return client;
  }

  private void sampleServer() throws IOException {
    server.getOutputStream().write('?');
    server.getOutputStream().flush();
    heapKilobytes.add(Long.parseLong(reports.readLine()));
    drops = reports.readLine();
  }

  private static FutureTask<Long> inBackground(Callable<Long> work) {
    FutureTask<Long> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }
}
