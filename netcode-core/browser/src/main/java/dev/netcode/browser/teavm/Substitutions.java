package dev.netcode.browser.teavm;

import org.teavm.extension.spi.substitution.SimpleSubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/** Tells TeaVM which classes of this package stand in for ones that it cannot compile. */
public final class Substitutions extends SimpleSubstitutionPolicy {
  /** Called by TeaVM. */
  public Substitutions() {}

  @Override
  public void contribute(SubstitutionSink sink) {
    substitute(sink, "java.util.concurrent.locks", "ReentrantLock");
    substitute(sink, "org.slf4j", "LoggerFactory");
  }

  private static void substitute(SubstitutionSink sink, String packageName, String simpleName) {
    sink.selectClasses(named(packageName + "." + simpleName))
        .replacePackage(packageName, Substitutions.class.getPackageName())
        .simpleNamePrefix("Browser");
  }
}
