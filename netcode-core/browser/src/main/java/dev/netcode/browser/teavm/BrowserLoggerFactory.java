package dev.netcode.browser.teavm;

import org.slf4j.Logger;

/** Stands in for SLF4J's factory, whose search for a provider does not compile. */
final class BrowserLoggerFactory {
  private BrowserLoggerFactory() {}

  static Logger getLogger(String name) {
    return new ConsoleLogger(name);
  }

  static Logger getLogger(Class<?> type) {
    return getLogger(type.getName());
  }
}
