package dev.netcode.testkit.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One HTML file about one match or several. It works offline and stays under 10 MB: a long run is
 * thinned, keeping its peaks. Use it on the thread that runs the matches.
 *
 * <pre>{@code
 * Report report = new Report("Arena");
 * Match<Move> match = Match.builder(server).observe(report.record("Wi-Fi")).start();
 * // Join and run.
 * report.write(Path.of("report.html"));
 * }</pre>
 *
 * <p>A JUnit 5 test that fails gets a report of its last four matches without asking, and its path
 * is printed. JUnit's configuration parameter {@code netcode.reports.folder} moves these from
 * {@code target/netcode-reports}, and {@code netcode.reports.enabled=false} stops the recording.
 */
public final class Report {
  /** The most runs in one report. */
  public static final int MAX_RUNS = 16;

  private static final int MAX_BYTES = 9_500_000;
  // About what fits, so that the first attempt usually does.
  private static final int USUAL_ROWS = 48_000;

  private final String title;
  private final List<RunRecorder<?>> runs = new ArrayList<>();
  private final Verdicts verdicts = new Verdicts();

  /** Starts an empty report. */
  public Report(String title) {
    this.title = title;
  }

  /** Returns an observer that writes the report of its one match when that match closes. */
  public static <I> RunRecorder<I> to(Path file) {
    Report report = new Report("Netcode report");
    RunRecorder<I> run = new RunRecorder<>("Match", () -> report.write(file));
    report.add(run);
    return run;
  }

  /**
   * Adds a run. Give the result to one match's {@code observe}.
   *
   * @throws IllegalStateException if the report has {@value #MAX_RUNS} runs already
   */
  public <I> RunRecorder<I> record(String name) {
    RunRecorder<I> run = new RunRecorder<>(name);
    add(run);
    return run;
  }

  /**
   * Adds a run that was recorded apart, such as one that turned out to fail.
   *
   * @throws IllegalStateException if the report has {@value #MAX_RUNS} runs already
   */
  public void add(RunRecorder<?> run) {
    if (runs.size() == MAX_RUNS) {
      throw new IllegalStateException(
          "A report holds at most " + MAX_RUNS + " runs. Start another for the rest.");
    }
    runs.add(run);
  }

  /** Adds a verdict on the report as a whole, such as a test's failure. */
  public Report verdict(String claim, boolean holds, String detail) {
    verdicts.add(claim, holds, detail);
    return this;
  }

  /**
   * Writes all that has been recorded so far, making the file's folder if need be. The matches may
   * be closed, or go on afterwards.
   *
   * @return the file's absolute path
   * @throws UncheckedIOException if the file cannot be written
   */
  public Path write(Path file) {
    int clients = runs.stream().mapToInt(RunRecorder::clientCount).sum();
    int rows = Math.min(FrameSeries.MAX_ROWS, USUAL_ROWS / Math.max(1, clients));
    byte[] page = Page.of(toJson(rows));
    while (page.length > MAX_BYTES && rows > 1) {
      rows /= 2;
      page = Page.of(toJson(rows));
    }
    Path absolute = file.toAbsolutePath().normalize();
    try {
      Path folder = absolute.getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      return Files.write(absolute, page);
    } catch (IOException failure) {
      throw new UncheckedIOException(
          "The report cannot be written to " + absolute + ": " + failure, failure);
    }
  }

  private JsonObject toJson(int rowsPerClient) {
    JsonArray runsJson = new JsonArray();
    runs.forEach(run -> runsJson.add(run.toJson(rowsPerClient)));
    JsonObject json = new JsonObject();
    json.addProperty("title", Json.text(title));
    json.add("verdicts", verdicts.toJson());
    json.add("runs", runsJson);
    return json;
  }
}
