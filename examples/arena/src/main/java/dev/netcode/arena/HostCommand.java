package dev.netcode.arena;

import dev.netcode.arena.rules.Rules;
import dev.netcode.arena.server.ArenaHost;
import dev.netcode.udp.UdpServer;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "host", description = "Plays in a match that others can join.")
final class HostCommand implements Callable<Integer> {
  @Mixin PlayerOptions player = new PlayerOptions();

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description = "Where players connect.")
  InetSocketAddress listen = new InetSocketAddress(7777);

  @Option(names = "--bots", description = "How many bots play.")
  int bots = 3;

  @Override
  public Integer call() throws IOException {
    Arena.requireRange("--bots", bots, 0, Rules.MAX_PLAYERS - 1);
    UdpServer socket = UdpServer.builder(listen).bind();
    ArenaHost host =
        new ArenaHost(unused -> Rules.server(), socket, 1, bots, new CompositeMeterRegistry());
    Runtime.getRuntime().addShutdownHook(new Thread(host::close));
    try (host) {
      host.openDefaultMatch();
      host.start();
      player.play(socket.address(), "");
    }
    return 0;
  }
}
