package dev.netcode.testkit.report.junit;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** The JUnit configuration parameters that move or stop the reports of failed tests. */
public final class ReportSettings {
  /** Where reports go unless a setting moves them. */
  public static final String DEFAULT_FOLDER = "target/netcode-reports";

  private ReportSettings() {}

  /** Returns the folder for reports, or nothing if they are switched off. */
  public static Optional<Path> folder(Function<String, Optional<String>> parameters) {
    return parameters.apply("netcode.reports.enabled").map(Boolean::parseBoolean).orElse(true)
        ? Optional.of(Path.of(parameters.apply("netcode.reports.folder").orElse(DEFAULT_FOLDER)))
        : Optional.empty();
  }
}
