package dev.netcode.schema;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All the reflection of the library. It runs while a schema is built and leaves method handles. */
final class RecordReflection {
  // A method handle takes fewer than 255 words of arguments, and a long or a double is two.
  private static final int MAX_COMPONENTS = 120;

  /**
   * A component as declared.
   *
   * @param argument the class between the angle brackets of its type, if there is just one
   * @param accessor {@code (Object) T}, where {@code T} is a primitive type or {@code Object}
   */
  record Member(
      String name,
      Class<?> type,
      @Nullable Class<?> argument,
      List<Annotation> annotations,
      MethodHandle accessor) {}

  /** A record as declared. The reference types of its constructor are erased to {@code Object}. */
  record Declaration(MethodHandle constructor, List<Member> members) {}

  private RecordReflection() {}

  static Declaration declarationOf(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    if (components.length > MAX_COMPONENTS) {
      throw new IllegalArgumentException(
          "%s has more than %s components. Group some in a nested record."
              .formatted(type.getSimpleName(), MAX_COMPONENTS));
    }
    try {
      List<Member> members = new ArrayList<>();
      for (RecordComponent component : components) {
        MethodHandle accessor =
            MethodHandles.lookup().unreflect(opened(component.getAccessor(), type));
        members.add(
            new Member(
                component.getName(),
                component.getType(),
                argumentOf(component.getGenericType()),
                List.of(component.getAnnotations()),
                erased(accessor)));
      }
      Constructor<?> canonical =
          type.getDeclaredConstructor(members.stream().map(Member::type).toArray(Class<?>[]::new));
      return new Declaration(
          erased(MethodHandles.lookup().unreflectConstructor(opened(canonical, type))), members);
    } catch (ReflectiveOperationException exception) {
      throw new IllegalArgumentException(
          type.getSimpleName() + " cannot be read as a record", exception);
    }
  }

  static List<Object> constantsOf(Class<?> enumType) {
    return List.<Object>copyOf(Arrays.asList(enumType.getEnumConstants()));
  }

  /** Returns the only public method of that name, in a type of the JDK or of this package. */
  static MethodHandle method(Class<?> type, String name) {
    Method method =
        Arrays.stream(type.getMethods())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow();
    try {
      return MethodHandles.lookup().unreflect(method);
    } catch (IllegalAccessException exception) {
      throw new IllegalStateException(exception);
    }
  }

  private static MethodHandle erased(MethodHandle handle) {
    return handle.asFixedArity().asType(handle.type().erase());
  }

  private static @Nullable Class<?> argumentOf(Type type) {
    if (!(type instanceof ParameterizedType generic)
        || generic.getActualTypeArguments().length != 1) {
      return null;
    }
    Type argument = generic.getActualTypeArguments()[0];
    Type raw = argument instanceof ParameterizedType inner ? inner.getRawType() : argument;
    return raw instanceof Class<?> found ? found : null;
  }

  private static <T extends AccessibleObject> T opened(T member, Class<?> type) {
    if (!member.trySetAccessible()) {
      Module library = RecordReflection.class.getModule();
      String target = library.isNamed() ? " to " + library.getName() : "";
      throw new IllegalArgumentException(
          "%s is closed to the library. Add this line to the module-info.java of %s: opens %s%s;"
              .formatted(
                  type.getSimpleName(), type.getModule().getName(), type.getPackageName(), target));
    }
    return member;
  }
}
