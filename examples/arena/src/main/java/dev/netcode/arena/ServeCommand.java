package dev.netcode.arena;

import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Referee;
import dev.netcode.arena.rules.Rules;
import dev.netcode.arena.server.HostedMatch;
import dev.netcode.arena.server.Monitor;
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
      description = "Where players connect. Further matches take the next ports.")
  InetSocketAddress listen = new InetSocketAddress(7777);

  @Option(
      names = "--metrics",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description = "Where /metrics and /health are served.")
  InetSocketAddress metrics = new InetSocketAddress(InetAddress.getLoopbackAddress(), 9464);

  @Option(names = "--matches", description = "How many matches run at once.")
  int matchCount = 1;

  @Option(names = "--bots", description = "How many bots play in each.")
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
    Arena.requireRange("--matches", matchCount, 1, 1000);
    Arena.requireRange("--bots", bots, 0, Rules.MAX_PLAYERS);
    Arena.requireRange("--grace", graceSeconds, 0, 3600);
    List<HostedMatch> matches = new ArrayList<>();
    EventLoopGroup network = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    try (Monitor monitor = new Monitor(metrics)) {
      LOG.info("Metrics and health are on TCP port {}", monitor.address().getPort());
      for (int index = 0; index < matchCount; index++) {
        UdpServer socket = UdpServer.builder(addressOf(index)).eventLoopGroup(network).bind();
        HostedMatch match = new HostedMatch(rules(), socket, bots);
        matches.add(match);
        monitor.watch(match);
        // The JVM runs its hooks side by side, so no match waits for another.
        Duration grace = Duration.ofSeconds(graceSeconds);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> match.stop(grace)));
        LOG.info("A match is on UDP port {}", socket.port());
      }
      boolean allFinished = true;
      for (HostedMatch match : matches) {
        allFinished &= match.await();
      }
      return allFinished ? 0 : 1;
    } finally {
      matches.forEach(HostedMatch::close);
      network.shutdownGracefully().syncUninterruptibly();
    }
  }

  private InetSocketAddress addressOf(int index) {
    int port = listen.getPort() == 0 ? 0 : listen.getPort() + index;
    return new InetSocketAddress(listen.getAddress(), port);
  }

  private GameServerBuilder<Controls> rules() {
    return once ? Rules.server().onTick(ServeCommand::drainAfterRound) : Rules.server();
  }

  private static void drainAfterRound(ServerWorld world) {
    if (Referee.isRoundOver(world)) {
      world.drain();
    }
  }
}
