package dev.netcode.benchmarks.capacity;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The CPU time of each of this process's threads, in the kernel too. Java's own figures either
 * leave out the collector's threads or come in steps of 10 ms, so these are read from Linux.
 */
record CpuTime(Map<Task, Long> nanosByTask, Map<Task, Long> runsByTask) {
  record Task(String id, String name) {}

  static CpuTime now() throws IOException {
    Map<Task, Long> nanos = new HashMap<>();
    Map<Task, Long> runs = new HashMap<>();
    // This thread only measures.
    Path self = Path.of("/proc/thread-self").toRealPath().getFileName();
    try (DirectoryStream<Path> tasks =
        Files.newDirectoryStream(Path.of("/proc/self/task"), task -> !task.endsWith(self))) {
      for (Path task : tasks) {
        try {
          String name = Files.readString(task.resolve("comm")).strip();
          String times = Files.readString(task.resolve("schedstat"));
          Task key = new Task(task.toString(), name);
          nanos.put(key, Long.parseLong(times.substring(0, times.indexOf(' '))));
          runs.put(key, Long.parseLong(times.substring(times.lastIndexOf(' ') + 1).strip()));
        } catch (NoSuchFileException ended) {
          if (Files.exists(task)) {
            throw ended;
          }
        }
      }
    }
    return new CpuTime(nanos, runs);
  }

  /** Returns the time of some threads, by their names as Linux keeps them: 15 characters. */
  long nanosSince(CpuTime earlier, Predicate<String> names) {
    return growth(earlier.nanosByTask, nanosByTask, names);
  }

  /** Returns how often some threads were given a core, after a wait or after being preempted. */
  long runsSince(CpuTime earlier, Predicate<String> names) {
    return growth(earlier.runsByTask, runsByTask, names);
  }

  private static long growth(
      Map<Task, Long> earlier, Map<Task, Long> later, Predicate<String> names) {
    return later.entrySet().stream()
        .filter(entry -> names.test(entry.getKey().name))
        .mapToLong(entry -> entry.getValue() - earlier.getOrDefault(entry.getKey(), 0L))
        .sum();
  }
}
