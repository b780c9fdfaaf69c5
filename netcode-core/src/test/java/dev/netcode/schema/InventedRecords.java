package dev.netcode.schema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link RecordSource} whose record types are declared at run time. None of them is a Java
 * record, so whatever works with them needs nothing beyond that interface.
 */
final class InventedRecords implements RecordSource {
  private final Map<Class<?>, Access> declared = new HashMap<>();
  private final Map<Class<?>, List<Class<?>>> cases = new HashMap<>();
  private final ArrayDeque<Supplier<Value>> unusedRecords =
      new ArrayDeque<>(
          List.of(Ant::new, Bee::new, Cat::new, Dog::new, Eel::new, Fox::new, Gnu::new));
  private final ArrayDeque<Family> unusedFamilies =
      new ArrayDeque<>(
          List.of(
              new Family(Tree.class, List.of(Ash::new, Elm::new, Oak::new)),
              new Family(Metal.class, List.of(Gold::new, Iron::new, Tin::new))));

  /** A sealed interface, and the classes that may be its cases, in order of name. */
  record Family(Class<?> type, List<Supplier<Value>> cases) {}

  /** An instance of an invented record. Its subclasses only give each type a class of its own. */
  abstract static class Value {
    List<Object> components = List.of();

    Value with(List<Object> newComponents) {
      components = newComponents;
      return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Value value
          && getClass().isInstance(value)
          && components.equals(value.components);
    }

    @Override
    public int hashCode() {
      return components.hashCode();
    }

    @Override
    public String toString() {
      return getClass().getSimpleName() + components;
    }
  }

  @Override
  public List<Enum<?>> constants(Class<?> type) {
    return new RecordReflection().constants(type);
  }

  @Override
  public String name(Class<?> type) {
    return type.getSimpleName();
  }

  @Override
  public String qualifiedName(Class<?> type) {
    return type.getName();
  }

  @Nullable Supplier<Value> takeRecord() {
    return unusedRecords.poll();
  }

  @Nullable Family takeFamily() {
    return unusedFamilies.poll();
  }

  void declareSealed(Class<?> type, List<Class<?>> subtypes) {
    cases.put(type, subtypes);
  }

  void declareRecord(Supplier<Value> maker, List<Component> components) {
    declared.put(maker.get().getClass(), new ValueAccess(maker, components));
  }

  @Override
  public @Nullable Access record(Class<?> type) {
    return declared.get(type);
  }

  @Override
  public List<Class<?>> subtypes(Class<?> type) {
    return cases.getOrDefault(type, List.of());
  }

  private record ValueAccess(Supplier<Value> maker, List<Component> components) implements Access {
    @Override
    public long primitive(Object record, int index) {
      Object value = reference(record, index);
      if (value instanceof Float number) {
        return Float.floatToRawIntBits(number);
      } else if (value instanceof Double number) {
        return Double.doubleToRawLongBits(number);
      } else if (value instanceof Boolean flag) {
        return flag ? 1 : 0;
      }
      return value instanceof Character letter ? letter : ((Number) value).longValue();
    }

    @Override
    public Object reference(Object record, int index) {
      return ((Value) record).components.get(index);
    }

    @Override
    public RecordSource.Maker maker(List<? extends Argument> arguments) {
      return (lanes, offset, objects) -> construct(arguments, lanes, offset, objects);
    }

    private Object construct(
        List<? extends Argument> arguments, long[] lanes, int offset, Object[] objects) {
      List<Object> values = new ArrayList<>();
      for (int index = 0; index < components.size(); index++) {
        Class<?> type = components.get(index).type().raw();
        values.add(
            type.isPrimitive()
                ? box(type, arguments.get(index).primitive(lanes, offset, objects))
                : arguments.get(index).reference(lanes, offset, objects));
      }
      return maker.get().with(values);
    }

    private static Object box(Class<?> type, long bits) {
      return switch (type.getName()) {
        case "boolean" -> (bits & 1) != 0;
        case "byte" -> (byte) bits;
        case "char" -> (char) bits;
        case "int" -> (int) bits;
        case "float" -> Float.intBitsToFloat((int) bits);
        case "double" -> Double.longBitsToDouble(bits);
        default -> bits;
      };
    }
  }

  private interface Tree {}

  private interface Metal {}

  private static final class Ant extends Value {}

  private static final class Bee extends Value {}

  private static final class Cat extends Value {}

  private static final class Dog extends Value {}

  private static final class Eel extends Value {}

  private static final class Fox extends Value {}

  private static final class Gnu extends Value {}

  private static final class Ash extends Value implements Tree {}

  private static final class Elm extends Value implements Tree {}

  private static final class Oak extends Value implements Tree {}

  private static final class Gold extends Value implements Metal {}

  private static final class Iron extends Value implements Metal {}

  private static final class Tin extends Value implements Metal {}
}
