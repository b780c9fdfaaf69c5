package dev.netcode.browser.teavm;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ConsoleLoggerTest {
  private final Throwable thrown = thrownAt("game.Motor", new ArithmeticException("/ by zero"));

  @Test
  void anExceptionThatTheMessageQuotesAddsOnlyItsPlace() {
    assertThat(ConsoleLogger.entry("It failed: " + thrown, thrown))
        .isEqualTo("It failed: " + thrown + "\n\tat game.Motor.step(Motor.java:7)");
  }

  @Test
  void causesFollowOnceEach() {
    Throwable outer = thrownAt("game.Outer", new IllegalStateException("outer", thrown));
    thrown.initCause(outer);

    assertThat(ConsoleLogger.entry("It failed", outer).lines())
        .containsExactly(
            "It failed",
            "java.lang.IllegalStateException: outer",
            "\tat game.Outer.step(Motor.java:7)",
            "Caused by: java.lang.ArithmeticException: / by zero",
            "\tat game.Motor.step(Motor.java:7)");
  }

  @Test
  void framesWithoutNamesAreLeftOut() {
    thrownAt("java.lang.Throwable$FakeClass", thrown);

    assertThat(ConsoleLogger.entry("It failed: " + thrown, thrown).lines()).hasSize(1);
  }

  private static Throwable thrownAt(String className, Throwable thrown) {
    thrown.setStackTrace(
        new StackTraceElement[] {new StackTraceElement(className, "step", "Motor.java", 7)});
    return thrown;
  }
}
