package dev.netcode.lab;

import dev.netcode.lab.faults.FaultsCommand;
import dev.netcode.lab.yard.SweepCommand;
import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/**
 * The entry point. A command reports a user's mistake by throwing {@link
 * CommandLine.ParameterException} or {@link IOException}, which prints one line and exits with 2.
 * Any other exception is a fault of ours, and keeps its stack trace.
 */
@Command(
    name = "lab.jar",
    description = "Experiments and tools for netcode.",
    subcommands = {
      HitsCommand.class,
      FaultsCommand.class,
      LinkCommand.class,
      ProxyCommand.class,
      RelayCommand.class,
      SweepCommand.class
    })
public final class Lab {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Lab() {}

  /** Runs one command and exits with its status. */
  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Lab())
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (mistake, arguments) -> {
              CommandLine command = mistake.getCommandLine();
              String name = command.getCommandSpec().qualifiedName();
              return refuse(command, mistake.getMessage() + " (see " + name + " --help)");
            })
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (failure instanceof IOException) {
                return refuse(command, String.valueOf(failure.getMessage()));
              }
              throw failure;
            });
  }

  private static int refuse(CommandLine command, String message) {
    command
        .getErr()
        .println("error: " + message.replaceFirst("^Error: ", "").replaceAll("\\p{Cc}+", " "));
    return ExitCode.USAGE;
  }
}
