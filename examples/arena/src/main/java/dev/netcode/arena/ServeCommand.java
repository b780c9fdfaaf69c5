package dev.netcode.arena;

import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Referee;
import dev.netcode.arena.rules.Rules;
import dev.netcode.arena.server.Agones;
import dev.netcode.arena.server.ArenaHost;
import dev.netcode.arena.server.Monitor;
import dev.netcode.server.GameHost;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerWorld;
import dev.netcode.udp.UdpServer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs matches without a window.")
final class ServeCommand implements Callable<Integer> {
  private static final Logger LOG = LoggerFactory.getLogger(ServeCommand.class);

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description = "Where players connect. Further ports follow this one.")
  InetSocketAddress listen = new InetSocketAddress(7777);

  @Option(
      names = "--metrics",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description = "Where /metrics and /health are served.")
  InetSocketAddress metrics = new InetSocketAddress(InetAddress.getLoopbackAddress(), 9464);

  @Option(names = "--max-matches", description = "How many matches may be open behind a port.")
  int maxMatches = 16;

  @Option(names = "--matches", description = "How many ports are used, each with a default match.")
  int portCount = 1;

  @Option(names = "--bots", description = "How many bots play in each match.")
  int bots;

  @Option(
      names = "--grace",
      paramLabel = "SECONDS",
      description = "How long rounds may go on after SIGTERM.")
  int graceSeconds;

  @Option(names = "--once", description = "Exits after one round.")
  boolean once;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Arena.requireRange("--matches", portCount, 1, 1000);
    Arena.requireRange("--max-matches", maxMatches, 1, 1000);
    Arena.requireRange("--bots", bots, 0, Rules.MAX_PLAYERS);
    Arena.requireRange("--grace", graceSeconds, 0, 3600);
    if (Agones.isPresent() && portCount > 1) {
      throw new IllegalArgumentException(
          "Under Agones a server has one port. Use --max-matches in place of --matches.");
    }
    Duration grace = Duration.ofSeconds(graceSeconds);
    List<ArenaHost> hosts = new ArrayList<>();
    Optional<Agones> agones = Optional.empty();
    EventLoopGroup network = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    try (Monitor monitor = new Monitor(metrics)) {
      LOG.info("Metrics and health are on TCP port {}", monitor.address().getPort());
      for (int index = 0; index < portCount; index++) {
        UdpServer socket = UdpServer.builder(addressOf(index)).eventLoopGroup(network).bind();
        ArenaHost host = new ArenaHost(this::rules, socket, maxMatches, bots, monitor.registry());
        hosts.add(host);
        agones = Agones.start(host.gameHost(), socket.fingerprint(), host::isTicking, grace);
        if (agones.isEmpty()) {
          host.openDefaultMatch();
          // The JVM runs its hooks side by side, so no host waits for another.
          Runtime.getRuntime().addShutdownHook(new Thread(() -> host.stop(grace)));
        }
        host.start();
        monitor.watch(host);
        LOG.info("Matches are on UDP port {}", socket.port());
      }
      boolean allFinished = true;
      for (ArenaHost host : hosts) {
        allFinished &= host.await();
      }
      if (agones.isPresent()) {
        agones.get().awaitSigterm();
      }
      return allFinished ? 0 : 1;
    } finally {
      hosts.forEach(ArenaHost::close);
      network.shutdownGracefully().syncUninterruptibly();
    }
  }

  private InetSocketAddress addressOf(int index) {
    int port = listen.getPort() == 0 ? 0 : listen.getPort() + index;
    return new InetSocketAddress(listen.getAddress(), port);
  }

  private GameServerBuilder<Controls> rules(GameHost host) {
    return once ? Rules.server().onTick(world -> drainAfterRound(world, host)) : Rules.server();
  }

  private static void drainAfterRound(ServerWorld world, GameHost host) {
    if (Referee.isRoundOver(world)) {
      host.drain();
    }
  }
}
