package dev.netcode.testkit.sweep;

import dev.netcode.testkit.report.junit.ReportSettings;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** Calls a {@link SweepTest} itself, because shrinking needs more runs than JUnit would plan. */
public final class SweepExtension implements ParameterResolver, InvocationInterceptor {
  /** Called by JUnit, which on the module path can reach only a public constructor. */
  public SweepExtension() {}

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Trial.class;
  }

  @Override
  public Trial resolveParameter(ParameterContext parameter, ExtensionContext context) {
    // This is a placeholder, which each seed's own trial replaces.
    return new Trial(0, List.of(), new TrialShape(0, 0));
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
    SweepTest settings = call.getExecutable().getAnnotation(SweepTest.class);
    Sweep sweep =
        Sweep.of(trial -> invoke(call, trial))
            .seeds(settings.seeds())
            .reportsInOrNowhere(reportFolder(context))
            .firstSeed(settings.firstSeed())
            .clients(settings.clients())
            .length(Duration.ofSeconds(settings.seconds()))
            .threads(settings.parallel() ? Runtime.getRuntime().availableProcessors() : 1);
    SweepResult result = (settings.only().isEmpty() ? sweep : sweep.only(settings.only())).run();
    if (!result.failures().isEmpty()) {
      SweepFailure first = result.failures().get(0);
      throw new AssertionError(
          "%d of %d seeds failed. %s\nTo reproduce it, add to @SweepTest: only = \"%s\""
              .formatted(
                  result.failures().size(), result.seeds(), first.describe(), first.reproduction()),
          first.cause());
    }
  }

  private static @Nullable Path reportFolder(ExtensionContext context) {
    String test =
        context.getRequiredTestClass().getSimpleName()
            + "."
            + context.getRequiredTestMethod().getName();
    return ReportSettings.folder(context::getConfigurationParameter)
        .map(folder -> folder.resolve(test))
        .orElse(null);
  }

  private static void invoke(ReflectiveInvocationContext<Method> call, Trial trial) {
    Object[] arguments =
        call.getArguments().stream().map(given -> given instanceof Trial ? trial : given).toArray();
    ReflectionSupport.invokeMethod(call.getExecutable(), call.getTarget().orElse(null), arguments);
  }
}
