package dev.netcode.benchmarks.capacity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@link CrowdProcess}, as its parent sees it. */
final class Crowd implements AutoCloseable {
  private final Process process;
  private final BufferedReader answers;
  private final Gson gson = new Gson();

  Crowd(Contender server, Links links) throws IOException {
    // Short pauses, and no collector threads to compete with the server.
    List<String> options =
        List.of(
            "-XX:+UseSerialGC",
            "-XX:+UseTransparentHugePages",
            "-Xms512m",
            "-Xmn128m",
            "-Dio.netty.leakDetection.level=disabled");
    // Real clients would not take a core from the server in the middle of a tick.
    List<String> command = new ArrayList<>(List.of("nice", "-n", "19"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), CrowdProcess.class.getName()));
    command.add(links.name());
    server.crowdArguments().forEach(argument -> command.add(argument.toString()));
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    answers = process.inputReader(UTF_8);
  }

  Tally tally() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
    String line = answers.readLine();
    if (line == null) {
      throw new IOException("the process of the clients has ended");
    }
    return gson.fromJson(line, Tally.class);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
