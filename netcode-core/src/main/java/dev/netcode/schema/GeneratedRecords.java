package dev.netcode.schema;

import java.util.function.Consumer;

/**
 * What the generator writes for a game: the facts about its types that a shrinker or a platform may
 * take away. Only generated code implements this, and {@link RecordSources} finds it as a service.
 */
public interface GeneratedRecords {
  /** Returns the classes that the generator was given, for the command that runs it again. */
  String gameClasses();

  /** Hands over each type. */
  void declare(Consumer<Declaration> types);

  /**
   * Hands over a sealed interface and its one case, which are generated with this class and so are
   * never out of date. If reflection sees them otherwise, the build has changed the classes.
   */
  void declareSamples(Consumer<Declaration> types);
}
