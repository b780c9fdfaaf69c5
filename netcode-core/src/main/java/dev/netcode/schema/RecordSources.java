package dev.netcode.schema;

import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how a game's records are reached. Reflection is faster, so generated code is used only
 * where reflection is absent, or where a shrinker has changed the classes. Elsewhere it is only
 * checked, so that a desktop run finds it out of date before a phone does.
 */
public final class RecordSources {
  static final String ANY_GAME = "<the class that holds your Game>";

  private RecordSources() {}

  /**
   * Returns the source for the records that a class loader holds.
   *
   * @throws IllegalStateException if generated code is out of date, or is needed and absent
   */
  public static RecordSource in(@Nullable ClassLoader loader) {
    GeneratedSource generated = load(loader);
    RecordSource reflection = reflection();
    if (generated.isEmpty()) {
      if (reflection == null) {
        throw notGenerated("This platform cannot read records by reflection.");
      }
      return reflection;
    }
    if (reflection != null && generated.areClassesIntact(reflection)) {
      generated.requireSameAs(reflection);
      return reflection;
    }
    generated.requireLinked();
    return generated;
  }

  /**
   * Checks, during a build, that a platform without reflection will find what it needs.
   *
   * @throws IllegalStateException if generated code is absent or out of date
   */
  public static void requireGenerated(ClassLoader loader) {
    GeneratedSource generated = load(loader);
    if (generated.isEmpty()) {
      throw notGenerated("The game has no generated code for its records.");
    }
    generated.requireSameAs(new RecordReflection());
  }

  private static GeneratedSource load(@Nullable ClassLoader loader) {
    GeneratedSource generated = new GeneratedSource();
    try {
      for (GeneratedRecords each : ServiceLoader.load(GeneratedRecords.class, loader)) {
        generated.add(each);
      }
    } catch (ServiceConfigurationError | LinkageError missing) {
      throw generated.outOfDate("it cannot be loaded (" + missing + ")", missing);
    }
    return generated;
  }

  // The browser's compiler plugin makes this return null, and finds it by name.
  private static @Nullable RecordSource reflection() {
    try {
      return RecordReflection.seesRecords() ? new RecordReflection() : null;
    } catch (LinkageError absent) {
      return null;
    }
  }

  static IllegalStateException notGenerated(String why) {
    return new IllegalStateException(
        why
            + " Android, browsers and shrunk builds need netcode-generator: see docs/generator.md. "
            + howToGenerate(ANY_GAME));
  }

  static String howToGenerate(String gameClasses) {
    return "Run \"mvn process-classes\" or \"gradle classes\" if your build has the generator, or"
        + " else: java -cp <the game's class path and netcode-generator>"
        + " dev.netcode.generator.Generator <its classes folder> "
        + gameClasses;
  }
}
