package dev.netcode.browser.teavm;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Logs to the browser's console, from the level INFO up. */
final class ConsoleLogger extends LegacyAbstractLogger {
  /** TeaVM puts every frame in this class unless its deobfuscator is loaded. */
  private static final String NAMELESS_FRAME = "java.lang.Throwable$FakeClass";

  ConsoleLogger(String name) {
    this.name = name;
  }

  @Override
  public boolean isTraceEnabled() {
    return false;
  }

  @Override
  public boolean isDebugEnabled() {
    return false;
  }

  @Override
  public boolean isInfoEnabled() {
    return true;
  }

  @Override
  public boolean isWarnEnabled() {
    return true;
  }

  @Override
  public boolean isErrorEnabled() {
    return true;
  }

  @Override
  protected @Nullable String getFullyQualifiedCallerName() {
    return null;
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level,
      @Nullable Marker marker,
      String pattern,
      Object @Nullable [] arguments,
      @Nullable Throwable thrown) {
    String message = level + " " + MessageFormatter.basicArrayFormat(pattern, arguments);
    (level == Level.INFO ? System.out : System.err).println(entry(message, thrown));
  }

  /** Returns the message, and then each exception in the chain with the frames that have names. */
  static String entry(String message, @Nullable Throwable thrown) {
    StringBuilder entry = new StringBuilder(message);
    List<Throwable> shown = new ArrayList<>();
    for (Throwable next = thrown; next != null && !shown.contains(next); next = next.getCause()) {
      if (!shown.isEmpty()) {
        entry.append("\nCaused by: ").append(next);
      } else if (!message.contains(next.toString())) {
        entry.append('\n').append(next);
      }
      shown.add(next);
      for (StackTraceElement frame : next.getStackTrace()) {
        if (!frame.getClassName().equals(NAMELESS_FRAME)) {
          entry.append("\n\tat ").append(frame);
        }
      }
    }
    return entry.toString();
  }
}
