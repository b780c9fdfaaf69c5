package dev.netcode.arena;

import dev.netcode.transport.MatchNames;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "join", description = "Plays in someone else's match.")
final class JoinCommand implements Callable<Integer> {
  @Mixin PlayerOptions player = new PlayerOptions();

  @Parameters(
      arity = "0..1",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description = "The server.")
  InetSocketAddress server = new InetSocketAddress("localhost", 7777);

  @Option(
      names = "--match",
      paramLabel = "NAME",
      description = "The match to join or open. Without it, the server's default match.")
  String match = "";

  @Override
  public Integer call() throws IOException {
    player.play(server, match.isEmpty() ? match : MatchNames.normalize(match));
    return 0;
  }
}
