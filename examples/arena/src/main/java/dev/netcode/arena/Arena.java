package dev.netcode.arena;

import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** A top-down shooter: host it, join it, or run its server alone. */
@Command(
    name = "arena",
    description = "A top-down shooter. Without a command, it hosts a match against bots.",
    subcommands = {HostCommand.class, JoinCommand.class, ServeCommand.class},
    showDefaultValues = true,
    scope = ScopeType.INHERIT)
public final class Arena {
  @CommandLine.Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Arena() {}

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments.length == 0 ? new String[] {"host"} : arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Arena())
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (!(failure instanceof IOException
                  || failure instanceof UncheckedIOException
                  || failure instanceof IllegalArgumentException)) {
                throw failure;
              }
              command.getErr().println(failure.getMessage());
              return 1;
            });
  }

  static void requireRange(String option, double value, int least, int most) {
    if (!(value >= least && value <= most)) {
      throw new IllegalArgumentException(
          "Give %s a value from %d to %d.".formatted(option, least, most));
    }
  }
}
