package dev.netcode.schema;

import java.lang.annotation.Annotation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one way in which the library reaches a game's records. {@link RecordReflection} implements it
 * with reflection. A platform without record reflection needs only another implementation, such as
 * generated code, because no other class looks inside a game's types.
 */
interface RecordSource {
  /** Returns how to read and make a record, or null if the type is no record. */
  @Nullable Access record(Class<?> type);

  /** Returns the direct subtypes of a sealed interface, or nothing for any other type. */
  List<Class<?>> subtypes(Class<?> type);

  /** A declared type, with the types between its angle brackets. */
  record TypeUse(Class<?> raw, List<TypeUse> arguments) {}

  /** A record's component as declared. */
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

    /**
     * Calls the canonical constructor, and asks for each argument once, in no fixed order. It hands
     * the last three parameters on unchanged, which spares the caller an object for each record.
     */
    Object construct(Arguments arguments, long[] lanes, int offset, Object[] objects);
  }

  /** The arguments of a constructor. */
  interface Arguments {
    /** Returns a primitive in the low bits. A boolean is the lowest bit. */
    long primitive(int index, long[] lanes, int offset, Object[] objects);

    Object reference(int index, long[] lanes, int offset, Object[] objects);
  }
}
