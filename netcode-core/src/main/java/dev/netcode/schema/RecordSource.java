package dev.netcode.schema;

import java.lang.annotation.Annotation;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The one way in which the library reaches a game's records. {@link RecordReflection} implements it
 * with reflection, and {@link GeneratedSource} with generated code. No other class looks inside a
 * game's types, or lets the name of a class decide anything, because a shrinker changes both.
 */
public interface RecordSource {
  /** Returns how to read and make a record, or null if the type is no record. */
  @Nullable Access record(Class<?> type);

  /** Returns the direct subtypes of a sealed interface, or nothing for any other type. */
  List<Class<?>> subtypes(Class<?> type);

  /** Returns an enum's constants in order, or nothing for any other type. */
  List<Enum<?>> constants(Class<?> type);

  /** Returns a type's simple name, as it was compiled. */
  String name(Class<?> type);

  /** Returns a type's binary name, as it was compiled. */
  String qualifiedName(Class<?> type);

  /** Returns the order in which both ends number types. */
  default Comparator<Class<?>> byName() {
    return Comparator.<Class<?>, String>comparing(this::name).thenComparing(this::qualifiedName);
  }

  /** A declared type, with the types between its angle brackets. */
  record TypeUse(Class<?> raw, List<TypeUse> arguments) {}

  /** A record's component as declared, with those of its annotations that are this library's. */
  record Component(String name, TypeUse type, List<Annotation> annotations) {}

  /**
   * A record's components by index. Its primitives pass as the bits of a long, and so never box.
   */
  interface Access {
    List<Component> components();

    /**
     * Returns an integer or a character as it widens, a float's or a double's bits, or 1 for true.
     */
    long primitive(Object record, int index);

    @Nullable Object reference(Object record, int index);

    /** Returns code that calls the canonical constructor, given an argument for each component. */
    Maker maker(List<? extends Argument> arguments);

    /**
     * Returns code that hands each component to its sink, in order, and skips those whose sink is
     * null. An implementation may override this with something faster.
     */
    default Packer packer(List<? extends @Nullable Sink> sinks) {
      boolean[] primitives = primitives();
      return (record, lanes, offset) -> {
        for (int index = 0; index < primitives.length; index++) {
          Sink sink = sinks.get(index);
          if (sink != null && primitives[index]) {
            sink.putPrimitive(primitive(record, index), lanes, offset);
          } else if (sink != null) {
            sink.putReference(reference(record, index), lanes, offset);
          }
        }
      };
    }

    /**
     * Returns code that says whether two records pass each component's test, and skips those whose
     * test is null. An implementation may override this with something faster.
     */
    default BiPredicate<Object, Object> tester(List<? extends @Nullable PairTest> tests) {
      boolean[] primitives = primitives();
      return (one, other) -> {
        for (int index = 0; index < primitives.length; index++) {
          PairTest test = tests.get(index);
          if (test != null
              && !(primitives[index]
                  ? test.testPrimitives(primitive(one, index), primitive(other, index))
                  : test.testReferences(reference(one, index), reference(other, index)))) {
            return false;
          }
        }
        return true;
      };
    }

    private boolean[] primitives() {
      List<Component> components = components();
      boolean[] primitives = new boolean[components.size()];
      for (int index = 0; index < primitives.length; index++) {
        primitives[index] = components.get(index).type().raw().isPrimitive();
      }
      return primitives;
    }
  }

  /** Makes records of one type. */
  interface Maker {
    /** Asks each argument once, in no fixed order, and hands it these parameters unchanged. */
    Object make(long[] lanes, int offset, Object[] objects);
  }

  /** Supplies one argument of a constructor. */
  interface Argument {
    /** Returns a primitive in the low bits. A boolean is the lowest bit. */
    long primitive(long[] lanes, int offset, Object[] objects);

    Object reference(long[] lanes, int offset, Object[] objects);
  }

  /** Takes records of one type apart. */
  interface Packer {
    void pack(Object record, long[] lanes, int offset);
  }

  /** Takes one component of a record. */
  interface Sink {
    void putPrimitive(long bits, long[] lanes, int offset);

    void putReference(@Nullable Object value, long[] lanes, int offset);
  }

  /** Tests the same component of two records. */
  interface PairTest {
    boolean testPrimitives(long one, long other);

    boolean testReferences(@Nullable Object one, @Nullable Object other);
  }
}
