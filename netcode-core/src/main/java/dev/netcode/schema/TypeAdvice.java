package dev.netcode.schema;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/** The fixes that errors name for a type that cannot travel. */
final class TypeAdvice {
  private static final Map<Class<?>, Class<?>> PRIMITIVES =
      Map.of(
          Boolean.class,
          boolean.class,
          Byte.class,
          byte.class,
          Short.class,
          short.class,
          Character.class,
          char.class,
          Integer.class,
          int.class,
          Long.class,
          long.class,
          Float.class,
          float.class,
          Double.class,
          double.class);

  private TypeAdvice() {}

  static Class<?> unboxed(Class<?> type) {
    return PRIMITIVES.getOrDefault(type, type);
  }

  /** Says whether the Kotlin compiler made a class. The name spares a dependency on Kotlin. */
  static boolean isKotlin(Class<?> type) {
    return Arrays.stream(type.getAnnotations())
        .anyMatch(annotation -> annotation.annotationType().getName().equals("kotlin.Metadata"));
  }

  /** Says how to make a game's own type into a record. */
  static String toBecomeRecord(Class<?> type) {
    if (type.isInterface() || Modifier.isAbstract(type.getModifiers())) {
      return "Make it a sealed interface whose cases are records.";
    }
    return isKotlin(type)
        ? "Add @JvmRecord to it, as a data class whose properties are all val."
        : "Declare it as one.";
  }

  /** Says what to use in place of a component's type. */
  static String toReplace(Class<?> type) {
    if (unboxed(type).isPrimitive()) {
      return "Use "
          + unboxed(type)
          + ", which cannot be null, or Optional<"
          + type.getSimpleName()
          + ">.";
    } else if (type == Object.class) {
      return "Name one type, in place of a type parameter or Object. For a choice of types, use a"
          + " sealed interface.";
    } else if (Set.class.isAssignableFrom(type)) {
      return "Declare it as a Set, with @MaxLength.";
    } else if (type.isArray() || Collection.class.isAssignableFrom(type)) {
      return "Use a List with @MaxLength.";
    } else if (Map.class.isAssignableFrom(type)) {
      return "Declare it as a Map, with @MaxLength.";
    } else if (type == OptionalInt.class
        || type == OptionalLong.class
        || type == OptionalDouble.class) {
      return "Use an Optional of the boxed number.";
    } else if (isKotlin(type) || (type.isInterface() && !type.getName().startsWith("java."))) {
      return toBecomeRecord(type);
    }
    return "Use a primitive, an enum, Vec2, Vec3, Quat, EntityId, UUID, a String, a List, a Set, a Map, an Optional, or a record or sealed interface of those.";
  }
}
