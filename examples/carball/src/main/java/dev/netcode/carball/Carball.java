package dev.netcode.carball;

import dev.netcode.carball.measure.MeasureCommand;
import dev.netcode.carball.rules.Drive;
import dev.netcode.carball.rules.Rules;
import dev.netcode.server.GameServer;
import dev.netcode.udp.UdpAddresses;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The command line: host a match, join one, run a server alone, or measure the game. */
@Command(
    name = "carball",
    description = "Two against two with cars and a ball. Without a command, it hosts a match.",
    subcommands = MeasureCommand.class,
    showDefaultValues = true,
    scope = ScopeType.INHERIT)
public final class Carball {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Carball() {}

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments.length == 0 ? new String[] {"host"} : arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Carball())
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (!(failure instanceof UncheckedIOException
                  || failure instanceof IllegalArgumentException)) {
                throw failure;
              }
              command.getErr().println(failure.getMessage());
              return 1;
            });
  }

  @Command(name = "host", description = "Plays in a match that others can join.")
  void host(
      @Option(names = "--listen", paramLabel = "HOST:PORT", defaultValue = "0.0.0.0:7777")
          String listen) {
    UdpServer socket = UdpServer.builder(UdpAddresses.parse(listen)).bind();
    try (GameServer<Drive> server = Rules.server().build(socket)) {
      new Thread(server::run, "server").start();
      Window.open(UdpClient.builder(socket.address()).connect());
    }
  }

  @Command(name = "join", description = "Takes a bot's place in someone else's match.")
  void join(@Parameters(paramLabel = "HOST:PORT", defaultValue = "localhost:7777") String server) {
    Window.open(UdpClient.builder(UdpAddresses.parse(server)).connect());
  }

  @Command(name = "serve", description = "Runs a match with no window.")
  void serve(
      @Option(names = "--listen", paramLabel = "HOST:PORT", defaultValue = "0.0.0.0:7777")
          String listen) {
    UdpServer socket = UdpServer.builder(UdpAddresses.parse(listen)).bind();
    try (GameServer<Drive> server = Rules.server().build(socket)) {
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      System.out.println("Listening on UDP port " + socket.port());
      server.run();
    }
  }
}
