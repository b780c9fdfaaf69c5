package dev.netcode.schema;

import static java.lang.invoke.MethodType.methodType;

import dev.netcode.field.Position;
import dev.netcode.platform.NotOnAndroid;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Reaches records by reflection, which runs while a schema is built and leaves method handles. */
@NotOnAndroid("A device has generated code instead, and RecordSources catches a failure to link.")
public final class RecordReflection implements RecordSource {
  // A method handle takes fewer than 255 words of arguments, and a long or a double is two.
  private static final int MAX_COMPONENTS = 120;
  private static final List<Class<?>> CONSTRUCTING =
      List.of(long[].class, int.class, Object[].class);

  @Override
  public @Nullable Access record(Class<?> type) {
    if (type.getSuperclass() == Record.class && !type.isRecord()) {
      throw RecordSources.notGenerated("A shrinker has rewritten " + type.getName() + ".");
    }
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

  @Override
  public List<Enum<?>> constants(Class<?> type) {
    return type.isEnum() ? List.of((Enum<?>[]) type.getEnumConstants()) : List.of();
  }

  @Override
  public String name(Class<?> type) {
    return type.getSimpleName();
  }

  @Override
  public String qualifiedName(Class<?> type) {
    return type.getName();
  }

  /** Says whether records are still records here. Android's tools rewrite them as plain classes. */
  static boolean seesRecords() {
    return Component.class.isRecord();
  }

  /** Treats a Kotlin {@code object} as a record with no components. */
  private static @Nullable Access kotlinObject(Class<?> type) throws IllegalAccessException {
    for (Field field : TypeAdvice.isKotlin(type) ? type.getDeclaredFields() : new Field[0]) {
      if (field.getName().equals("INSTANCE")
          && field.getType() == type
          && Modifier.isStatic(field.getModifiers())) {
        MethodHandle instance = MethodHandles.constant(Object.class, opened(field, type).get(null));
        return new Handles(List.of(), List.of(), instance);
      }
    }
    return null;
  }

  private static Access reflect(Class<?> type) throws ReflectiveOperationException {
    RecordComponent[] declared = type.getRecordComponents();
    if (declared.length > MAX_COMPONENTS) {
      throw new IllegalArgumentException(
          String.format(
              "%s has more than %s components. Group some in a nested record.",
              type.getSimpleName(), MAX_COMPONENTS));
    }
    List<Component> components = new ArrayList<>();
    List<MethodHandle> getters = new ArrayList<>();
    for (RecordComponent component : declared) {
      MethodHandle accessor =
          MethodHandles.lookup().unreflect(opened(component.getAccessor(), type));
      getters.add(toBits(accessor.asType(accessor.type().erase())));
      // Kotlin puts annotations on the field alone.
      Set<Annotation> annotations = new LinkedHashSet<>(List.of(component.getAnnotations()));
      annotations.addAll(List.of(type.getDeclaredField(component.getName()).getAnnotations()));
      annotations.removeIf(
          each -> !each.annotationType().getPackage().equals(Position.class.getPackage()));
      components.add(
          new Component(
              component.getName(),
              useOf(component.getGenericType(), component.getType()),
              List.copyOf(annotations)));
    }
    Constructor<?> canonical =
        type.getDeclaredConstructor(
            Arrays.stream(declared).map(RecordComponent::getType).toArray(Class<?>[]::new));
    MethodHandle made =
        MethodHandles.lookup().unreflectConstructor(opened(canonical, type)).asFixedArity();
    return new Handles(components, getters, made.asType(made.type().erase()));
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

  /** Returns a handle that takes one argument of a constructor from {@link Argument}. */
  private static MethodHandle argument(Class<?> type, Argument source)
      throws ReflectiveOperationException {
    MethodHandle value =
        type.isPrimitive()
            ? bound(Argument.class, source, "primitive", methodType(long.class, CONSTRUCTING))
            : bound(Argument.class, source, "reference", methodType(Object.class, CONSTRUCTING));
    return type == float.class
        ? then(returning(value, int.class), Float.class, "intBitsToFloat", type)
        : type == double.class
            ? then(value, Double.class, "longBitsToDouble", type)
            : type.isPrimitive() ? returning(value, type) : value;
  }

  /**
   * Binds a method's receiver. The JIT then treats the receiver as a constant, and inlines the
   * call.
   */
  private static MethodHandle bound(Class<?> owner, Object receiver, String name, MethodType type)
      throws ReflectiveOperationException {
    return MethodHandles.lookup().findVirtual(owner, name, type).bindTo(receiver);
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
          String.format(
              "%s is closed to the library. Add this line to the module-info.java of %s: opens %s%s;",
              type.getSimpleName(), type.getModule().getName(), type.getPackageName(), target));
    }
    return member;
  }

  @NotOnAndroid("Only RecordReflection makes one.")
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
    public Maker maker(List<? extends Argument> arguments) {
      MethodHandle whole =
          composed(
              () -> {
                MethodHandle made =
                    MethodHandles.dropArguments(constructor, getters.length, CONSTRUCTING);
                for (int index = getters.length - 1; index >= 0; index--) {
                  made =
                      MethodHandles.foldArguments(
                          made,
                          index,
                          argument(components.get(index).type().raw(), arguments.get(index)));
                }
                return made;
              });
      return (lanes, offset, objects) -> {
        try {
          return (Object) whole.invokeExact(lanes, offset, objects);
        } catch (Throwable thrown) {
          throw unchecked(thrown);
        }
      };
    }

    @Override
    public Packer packer(List<? extends @Nullable Sink> sinks) {
      MethodType type = methodType(void.class, Object.class, long[].class, int.class);
      MethodHandle whole =
          composed(
              () -> {
                List<MethodHandle> steps = new ArrayList<>();
                for (int index = 0; index < getters.length; index++) {
                  Sink sink = sinks.get(index);
                  if (sink != null) {
                    Class<?> passed = getters[index].type().returnType();
                    String name = passed.isPrimitive() ? "putPrimitive" : "putReference";
                    steps.add(
                        MethodHandles.filterArguments(
                            bound(Sink.class, sink, name, type.changeParameterType(0, passed)),
                            0,
                            getters[index]));
                  }
                }
                return steps.isEmpty()
                    ? MethodHandles.empty(type)
                    : joined(steps, (first, then) -> MethodHandles.foldArguments(then, first));
              });
      return (record, lanes, offset) -> {
        try {
          whole.invokeExact(record, lanes, offset);
        } catch (Throwable thrown) {
          throw unchecked(thrown);
        }
      };
    }

    @Override
    public BiPredicate<Object, Object> tester(List<? extends @Nullable PairTest> tests) {
      MethodHandle whole =
          composed(
              () -> {
                List<MethodHandle> steps = new ArrayList<>();
                for (int index = 0; index < getters.length; index++) {
                  PairTest test = tests.get(index);
                  if (test != null) {
                    Class<?> passed = getters[index].type().returnType();
                    String name = passed.isPrimitive() ? "testPrimitives" : "testReferences";
                    steps.add(
                        MethodHandles.filterArguments(
                            bound(
                                PairTest.class,
                                test,
                                name,
                                methodType(boolean.class, passed, passed)),
                            0,
                            getters[index],
                            getters[index]));
                  }
                }
                return steps.isEmpty()
                    ? verdict(true)
                    : joined(
                        steps,
                        (first, then) -> MethodHandles.guardWithTest(first, then, verdict(false)));
              });
      return (one, other) -> {
        try {
          return (boolean) whole.invokeExact(one, other);
        } catch (Throwable thrown) {
          throw unchecked(thrown);
        }
      };
    }

    private static MethodHandle verdict(boolean passed) {
      return MethodHandles.dropArguments(
          MethodHandles.constant(boolean.class, passed), 0, Object.class, Object.class);
    }

    /**
     * Joins steps in order, as a balanced tree, because the JIT inlines only to a limited depth.
     */
    private static MethodHandle joined(
        List<MethodHandle> steps, BinaryOperator<MethodHandle> join) {
      int half = steps.size() / 2;
      return half == 0
          ? steps.get(0)
          : join.apply(
              joined(steps.subList(0, half), join),
              joined(steps.subList(half, steps.size()), join));
    }

    private static MethodHandle composed(Composition composition) {
      try {
        return composition.compose();
      } catch (ReflectiveOperationException exception) {
        throw new IllegalStateException("A method of RecordSource is missing.", exception);
      }
    }

    private interface Composition {
      MethodHandle compose() throws ReflectiveOperationException;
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
