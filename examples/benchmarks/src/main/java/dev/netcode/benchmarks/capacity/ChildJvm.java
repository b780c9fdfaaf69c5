package dev.netcode.benchmarks.capacity;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a class of this jar in another process. */
final class ChildJvm {
  private ChildJvm() {}

  static ProcessBuilder of(List<String> options, Class<?> main, List<?> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    arguments.forEach(argument -> command.add(argument.toString()));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
  }
}
