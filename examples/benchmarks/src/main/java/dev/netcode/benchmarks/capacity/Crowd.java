package dev.netcode.benchmarks.capacity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;

/** A {@link CrowdProcess}, as its parent sees it. */
final class Crowd implements AutoCloseable {
  private final Process process;
  private final BufferedReader answers;
  private final Gson gson = new Gson();

  Crowd(Contender server) throws IOException {
    // Short pauses, and no collector threads to compete with the server.
    List<String> options =
        List.of(
            "-XX:+UseSerialGC",
            "-XX:+UseTransparentHugePages",
            "-Xms512m",
            "-Xmn16m",
            "-Dio.netty.leakDetection.level=disabled");
    ProcessBuilder launch = ChildJvm.of(options, CrowdProcess.class, server.crowdArguments());
    // Real clients would not take a core from the server in the middle of a tick.
    launch.command().addAll(0, List.of("nice", "-n", "5"));
    process = launch.start();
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
