package dev.netcode.arena;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

  @Override
  public Integer call() throws IOException {
    player.play(server);
    return 0;
  }
}
