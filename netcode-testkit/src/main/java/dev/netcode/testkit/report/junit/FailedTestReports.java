package dev.netcode.testkit.report.junit;

import dev.netcode.testkit.MatchWatch;
import dev.netcode.testkit.report.Report;
import dev.netcode.testkit.report.RunRecorder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Records every test's matches, and writes their report if it fails. It is a listener because JUnit
 * finds those on the class path by itself, while an extension needs an annotation or a setting.
 */
public final class FailedTestReports implements TestExecutionListener {
  private static final int MAX_NAME_LENGTH = 100;

  private final Map<String, Scope> scopes = new ConcurrentHashMap<>();
  private volatile @Nullable Path folder;

  /** Called by JUnit. */
  public FailedTestReports() {}

  @Override
  public void testPlanExecutionStarted(TestPlan plan) {
    folder = ReportSettings.folder(plan.getConfigurationParameters()::get).orElse(null);
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    if (folder != null) {
      RecentRuns runs = new RecentRuns();
      String parent = test.getParentId().orElse("");
      scopes.put(test.getUniqueId(), new Scope(parent, runs, MatchWatch.open(runs)));
    }
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Scope scope = scopes.remove(test.getUniqueId());
    Path reports = folder;
    if (scope == null || reports == null) {
      return;
    }
    scope.watch().close();
    List<RunRecorder<?>> runs = runsOf(scope);
    if (result.getStatus() == TestExecutionResult.Status.FAILED && !runs.isEmpty()) {
      String name = nameOf(test);
      String failure = result.getThrowable().map(Throwable::toString).orElse("");
      Report report = new Report(name).verdict(test.getDisplayName(), false, failure);
      runs.forEach(report::add);
      // The id tells apart the invocations of one method, and classes of one name.
      String file =
          String.format(
              "%." + MAX_NAME_LENGTH + "s-%08x.html",
              name.replaceAll("[^\\w.]+", "-"),
              test.getUniqueId().hashCode());
      // Not a log line, which a project without a logging backend would never show.
      System.err.println(
          name + " failed. Its netcode report: " + report.write(reports.resolve(file)).toUri());
    }
  }

  /** A match made in a field's initializer or before all tests belongs to an enclosing scope. */
  private List<RunRecorder<?>> runsOf(Scope scope) {
    List<RunRecorder<?>> runs = scope.runs().newestFirst();
    Scope parent = scopes.get(scope.parentId());
    return runs.isEmpty() && parent != null ? runsOf(parent).stream().limit(1).toList() : runs;
  }

  private static String nameOf(TestIdentifier test) {
    return test.getSource().orElse(null) instanceof MethodSource method
        ? method.getClassName().replaceAll(".*[.$]", "") + "." + method.getMethodName()
        : test.getDisplayName();
  }

  private record Scope(String parentId, RecentRuns runs, MatchWatch watch) {}
}
