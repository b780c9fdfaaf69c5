package dev.netcode.schema;

import static java.lang.invoke.MethodType.methodType;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reaches records by reflection, which runs while a schema is built and leaves method handles. */
final class RecordReflection implements RecordSource {
  // A method handle takes fewer than 255 words of arguments, and a long or a double is two.
  private static final int MAX_COMPONENTS = 120;
  private static final List<Class<?>> CONSTRUCTING =
      List.of(Arguments.class, long[].class, int.class, Object[].class);

  @Override
  public @Nullable Access record(Class<?> type) {
    try {
      return type.isRecord() ? reflect(type) : kotlinObject(type);
    } catch (ReflectiveOperationException exception) {
      throw new IllegalArgumentException(
          type.getSimpleName() + " cannot be read as a record", exception);
    }
  }

  @Override
  public List<Class<?>> subtypes(Class<?> type) {
    return type.isInterface() && type.isSealed()
        ? List.of(type.getPermittedSubclasses())
        : List.of();
  }

  /** Says whether the Kotlin compiler made a class. The name spares a dependency on Kotlin. */
  static boolean isKotlin(Class<?> type) {
    return Arrays.stream(type.getAnnotations())
        .anyMatch(annotation -> annotation.annotationType().getName().equals("kotlin.Metadata"));
  }

  /** Treats a Kotlin {@code object} as a record with no components. */
  private static @Nullable Access kotlinObject(Class<?> type) throws IllegalAccessException {
    for (Field field : isKotlin(type) ? type.getDeclaredFields() : new Field[0]) {
      if (field.getName().equals("INSTANCE")
          && field.getType() == type
          && Modifier.isStatic(field.getModifiers())) {
        MethodHandle instance = MethodHandles.constant(Object.class, opened(field, type).get(null));
        return new Handles(
            List.of(), List.of(), MethodHandles.dropArguments(instance, 0, CONSTRUCTING));
      }
    }
    return null;
  }

  private static Access reflect(Class<?> type) throws ReflectiveOperationException {
    RecordComponent[] declared = type.getRecordComponents();
    if (declared.length > MAX_COMPONENTS) {
      throw new IllegalArgumentException(
          "%s has more than %s components. Group some in a nested record."
              .formatted(type.getSimpleName(), MAX_COMPONENTS));
    }
    List<Component> components = new ArrayList<>();
    List<MethodHandle> getters = new ArrayList<>();
    for (RecordComponent component : declared) {
      MethodHandle accessor =
          MethodHandles.lookup().unreflect(opened(component.getAccessor(), type));
      getters.add(toBits(accessor.asType(accessor.type().erase())));
      // Kotlin puts annotations on the field alone.
      List<Annotation> annotations = new ArrayList<>(List.of(component.getAnnotations()));
      annotations.addAll(List.of(type.getDeclaredField(component.getName()).getAnnotations()));
      components.add(
          new Component(
              component.getName(),
              useOf(component.getGenericType(), component.getType()),
              annotations));
    }
    Constructor<?> canonical =
        type.getDeclaredConstructor(
            Arrays.stream(declared).map(RecordComponent::getType).toArray(Class<?>[]::new));
    MethodHandle made =
        MethodHandles.lookup().unreflectConstructor(opened(canonical, type)).asFixedArity();
    made =
        MethodHandles.dropArguments(
            made.asType(made.type().erase()), declared.length, CONSTRUCTING);
    for (int index = declared.length - 1; index >= 0; index--) {
      made = MethodHandles.foldArguments(made, index, argument(declared[index].getType(), index));
    }
    return new Handles(components, getters, made);
  }

  /** Makes an accessor of a primitive return its bits. */
  private static MethodHandle toBits(MethodHandle accessor) throws ReflectiveOperationException {
    Class<?> type = accessor.type().returnType();
    MethodHandle bits =
        type == float.class
            ? then(accessor, Float.class, "floatToRawIntBits", int.class)
            : type == double.class
                ? then(accessor, Double.class, "doubleToRawLongBits", long.class)
                : accessor;
    return type.isPrimitive() ? returning(bits, long.class) : accessor;
  }

  /** Returns a handle that takes one argument of a constructor from {@link Arguments}. */
  private static MethodHandle argument(Class<?> type, int index)
      throws ReflectiveOperationException {
    MethodHandle getter =
        MethodHandles.lookup()
            .findVirtual(
                Arguments.class,
                type.isPrimitive() ? "primitive" : "reference",
                methodType(
                    type.isPrimitive() ? long.class : Object.class,
                    int.class,
                    long[].class,
                    int.class,
                    Object[].class));
    MethodHandle value = MethodHandles.insertArguments(getter, 1, index);
    return type == float.class
        ? then(returning(value, int.class), Float.class, "intBitsToFloat", type)
        : type == double.class
            ? then(value, Double.class, "longBitsToDouble", type)
            : type.isPrimitive() ? returning(value, type) : value;
  }

  private static MethodHandle returning(MethodHandle handle, Class<?> primitive) {
    return MethodHandles.explicitCastArguments(handle, handle.type().changeReturnType(primitive));
  }

  private static MethodHandle then(MethodHandle first, Class<?> owner, String name, Class<?> result)
      throws ReflectiveOperationException {
    return MethodHandles.filterReturnValue(
        first,
        MethodHandles.lookup()
            .findStatic(owner, name, methodType(result, first.type().returnType())));
  }

  /** A wildcard counts as its upper bound, since Kotlin writes one for each covariant type. */
  private static TypeUse useOf(Type type, Class<?> otherwise) {
    if (type instanceof WildcardType wildcard) {
      return useOf(wildcard.getUpperBounds()[0], otherwise);
    }
    if (type instanceof ParameterizedType generic) {
      return new TypeUse(
          (Class<?>) generic.getRawType(),
          Arrays.stream(generic.getActualTypeArguments())
              .map(argument -> useOf(argument, Object.class))
              .toList());
    }
    return new TypeUse(type instanceof Class<?> plain ? plain : otherwise, List.of());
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

  private static final class Handles implements Access {
    private final List<Component> components;
    private final MethodHandle[] getters;
    private final MethodHandle constructor;

    Handles(List<Component> components, List<MethodHandle> getters, MethodHandle constructor) {
      this.components = List.copyOf(components);
      this.getters = getters.toArray(new MethodHandle[0]);
      this.constructor = constructor;
    }

    @Override
    public List<Component> components() {
      return components;
    }

    @Override
    public long primitive(Object record, int index) {
      try {
        return (long) getters[index].invokeExact(record);
      } catch (Throwable thrown) {
        throw unchecked(thrown);
      }
    }

    @Override
    public @Nullable Object reference(Object record, int index) {
      try {
        return (Object) getters[index].invokeExact(record);
      } catch (Throwable thrown) {
        throw unchecked(thrown);
      }
    }

    @Override
    public Object construct(Arguments arguments, long[] lanes, int offset, Object[] objects) {
      try {
        return (Object) constructor.invokeExact(arguments, lanes, offset, objects);
      } catch (Throwable thrown) {
        throw unchecked(thrown);
      }
    }

    private static RuntimeException unchecked(Throwable thrown) {
      if (thrown instanceof Error error) {
        throw error;
      }
      return thrown instanceof RuntimeException exception
          ? exception
          : new IllegalStateException(thrown);
    }
  }
}
