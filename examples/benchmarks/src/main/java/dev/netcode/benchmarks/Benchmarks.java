package dev.netcode.benchmarks;

import dev.netcode.benchmarks.bandwidth.AsteroidsCommand;
import dev.netcode.benchmarks.bandwidth.BandwidthCommand;
import dev.netcode.benchmarks.capacity.CapacityCommand;
import dev.netcode.benchmarks.capacity.ChurnCommand;
import dev.netcode.benchmarks.capacity.HoldCommand;
import dev.netcode.benchmarks.output.ChartCommand;
import java.io.IOException;
import org.openjdk.jmh.Main;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. Arguments that start with no command's name go to JMH. */
@Command(
    name = "benchmarks.jar",
    description = "Measures netcode. Any other arguments go to JMH: -l lists, -h explains.",
    subcommands = {
      BandwidthCommand.class,
      AsteroidsCommand.class,
      CapacityCommand.class,
      HoldCommand.class,
      ChurnCommand.class,
      ChartCommand.class
    })
public final class Benchmarks {
  @Option(
      names = "--help",
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Benchmarks() {}

  /** Runs one command and exits with its status, or runs JMH. */
  public static void main(String[] arguments) throws IOException {
    CommandLine commands = commandLine();
    String first = arguments.length == 0 ? "" : arguments[0];
    if (first.equals("--help") || commands.getSubcommands().containsKey(first)) {
      System.exit(commands.execute(arguments));
    }
    Main.main(arguments);
  }

  static CommandLine commandLine() {
    return new CommandLine(new Benchmarks())
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (!(failure instanceof IOException)) {
                throw failure;
              }
              command.getErr().println("error: " + failure.getMessage());
              return ExitCode.USAGE;
            });
  }
}
