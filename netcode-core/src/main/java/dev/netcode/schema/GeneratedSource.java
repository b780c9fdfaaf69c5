package dev.netcode.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reaches records through generated code, and notices when that code is out of date. */
final class GeneratedSource implements RecordSource {
  private final Map<Class<?>, Declaration> declarations = new LinkedHashMap<>();
  private final List<Declaration> samples = new ArrayList<>();
  private final Set<String> gameClasses = new LinkedHashSet<>();

  void add(GeneratedRecords generated) {
    gameClasses.add(generated.gameClasses());
    generated.declare(declared -> declarations.put(declared.type(), declared));
    generated.declareSamples(samples::add);
  }

  boolean isEmpty() {
    return gameClasses.isEmpty();
  }

  @Override
  public @Nullable Access record(Class<?> type) {
    return declared(type).access();
  }

  @Override
  public List<Class<?>> subtypes(Class<?> type) {
    Declaration declared = declarations.get(type);
    return declared == null ? List.of() : declared.subtypes();
  }

  @Override
  public List<Enum<?>> constants(Class<?> type) {
    return declared(type).constants();
  }

  @Override
  public String name(Class<?> type) {
    return declared(type).name();
  }

  @Override
  public String qualifiedName(Class<?> type) {
    return declared(type).qualifiedName();
  }

  /** The generator declares every type that the game had, down to the primitives. */
  private Declaration declared(Class<?> type) {
    Declaration declared = declarations.get(type);
    if (declared == null) {
      throw outOfDate("it lacks " + type.getName(), null);
    }
    return declared;
  }

  /** Says whether reflection still sees the classes as they were compiled. */
  boolean areClassesIntact(RecordSource reflection) {
    try {
      return samples.stream().allMatch(sample -> agrees(reflection, sample))
          && declarations.values().stream()
              .allMatch(each -> reflection.qualifiedName(each.type()).equals(each.qualifiedName()));
    } catch (RuntimeException | LinkageError halfRemoved) {
      return false;
    }
  }

  /** Compares every type with what reflection sees. */
  void requireSameAs(RecordSource reflection) {
    for (Declaration declared : declarations.values()) {
      if (!agrees(reflection, declared)) {
        throw outOfDate(declared.name() + " has changed", null);
      }
    }
  }

  private static boolean agrees(RecordSource reflection, Declaration declared) {
    Access seen = reflection.record(declared.type());
    Access generated = declared.access();
    // What reflection returns is on the left, because only its annotations compare by value.
    return ((seen == null || generated == null)
            ? seen == generated
            : seen.components().equals(generated.components()))
        && Set.copyOf(reflection.subtypes(declared.type())).equals(Set.copyOf(declared.subtypes()));
  }

  /**
   * Calls each constructor once. Without reflection that is the only way to learn, before a match,
   * that a record's components have changed.
   */
  void requireLinked() {
    for (Declaration declared : declarations.values()) {
      Access access = declared.access();
      if (access != null) {
        try {
          Object[] nothing = new Object[1];
          access
              .maker(Collections.nCopies(access.components().size(), new Unset()))
              .make(new long[0], 0, nothing);
        } catch (IncompatibleClassChangeError missing) {
          throw outOfDate(declared.name() + " has changed", missing);
        } catch (RuntimeException | AssertionError refusesZeros) {
          // The constructor ran, which is all that was asked.
        }
      }
    }
  }

  IllegalStateException outOfDate(String why, @Nullable Throwable cause) {
    return new IllegalStateException(
        "The generated code for the game's records is out of date: "
            + why
            + ". "
            + RecordSources.howToGenerate(
                gameClasses.isEmpty() ? RecordSources.ANY_GAME : String.join(" ", gameClasses)),
        cause);
  }

  /** Supplies zero, or the first of the objects. */
  private static final class Unset implements Argument {
    @Override
    public long primitive(long[] lanes, int offset, Object[] objects) {
      return 0;
    }

    @Override
    public Object reference(long[] lanes, int offset, Object[] objects) {
      return objects[0];
    }
  }
}
