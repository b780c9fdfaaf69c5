package dev.netcode.schema;

import dev.netcode.schema.InventedRecords.Value;
import dev.netcode.schema.RecordSource.TypeUse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A field type as the property tests know it. It shares no code with the library's nodes. */
interface TypeModel {
  TypeUse use();

  /** Returns a valid value, whose collections are mutable and in no particular order. */
  Object random(Random random);

  Object blank();

  /** Returns a copy in which each leaf has been rewritten, and each owner-only part if so asked. */
  Object rewrite(Object value, Rewrite rewrite, boolean hidesOwnerOnly);

  /** What becomes of the leaves of a value. */
  interface Rewrite {
    Object apply(Leaf leaf, Object value);
  }

  /** Which annotations a component has that bear on its numbers. */
  record Measure(boolean quantized, boolean tolerant) {
    static final Measure NONE = new Measure(false, false);
  }

  /** A type that holds no other. */
  record Leaf(Class<?> type, Object blank, Function<Random, Object> maker, Measure measure)
      implements TypeModel {
    @Override
    public TypeUse use() {
      return new TypeUse(type, List.of());
    }

    @Override
    public Object random(Random random) {
      return maker.apply(random);
    }

    @Override
    public Object rewrite(Object value, Rewrite rewrite, boolean hidesOwnerOnly) {
      return rewrite.apply(this, value);
    }
  }

  /** A component of a record. */
  record Part(TypeModel type, boolean ownerOnly) {}

  /** A record. */
  record Product(Supplier<Value> maker, List<Part> parts) implements TypeModel {
    @Override
    public TypeUse use() {
      return new TypeUse(maker.get().getClass(), List.of());
    }

    @Override
    public Object random(Random random) {
      return maker.get().with(parts.stream().map(part -> part.type().random(random)).toList());
    }

    @Override
    public Object blank() {
      return maker.get().with(parts.stream().map(part -> part.type().blank()).toList());
    }

    @Override
    public Object rewrite(Object value, Rewrite rewrite, boolean hidesOwnerOnly) {
      List<Object> components = new ArrayList<>();
      for (Part part : parts) {
        Object component = ((Value) value).components.get(components.size());
        components.add(
            part.ownerOnly() && hidesOwnerOnly
                ? part.type().blank()
                : part.type().rewrite(component, rewrite, hidesOwnerOnly));
      }
      return maker.get().with(components);
    }
  }

  /** A sealed interface. */
  record Sum(Class<?> type, List<Product> cases) implements TypeModel {
    @Override
    public TypeUse use() {
      return new TypeUse(type, List.of());
    }

    @Override
    public Object random(Random random) {
      return cases.get(random.nextInt(cases.size())).random(random);
    }

    @Override
    public Object blank() {
      return cases.get(0).blank();
    }

    @Override
    public Object rewrite(Object value, Rewrite rewrite, boolean hidesOwnerOnly) {
      return cases.stream()
          .filter(each -> each.use().raw().isInstance(value))
          .findFirst()
          .orElseThrow()
          .rewrite(value, rewrite, hidesOwnerOnly);
    }
  }

  /** A list, a set or an optional. */
  record Many(Class<?> type, int maxLength, TypeModel element) implements TypeModel {
    @Override
    public TypeUse use() {
      return new TypeUse(type, List.of(element.use()));
    }

    @Override
    public Object random(Random random) {
      return of(
          IntStream.range(0, random.nextInt(maxLength + 1))
              .mapToObj(unused -> element.random(random))
              .toList());
    }

    @Override
    public Object blank() {
      return of(List.of());
    }

    @Override
    public Object rewrite(Object value, Rewrite rewrite, boolean hidesOwnerOnly) {
      Collection<?> elements =
          value instanceof Optional<?> optional
              ? optional.stream().toList()
              : (Collection<?>) value;
      return of(
          elements.stream().map(each -> element.rewrite(each, rewrite, hidesOwnerOnly)).toList());
    }

    private Object of(List<Object> elements) {
      if (type == Optional.class) {
        return elements.stream().findFirst();
      }
      return type == List.class ? new ArrayList<>(elements) : new LinkedHashSet<>(elements);
    }
  }

  /** A map. */
  record Table(int maxLength, TypeModel key, TypeModel value) implements TypeModel {
    @Override
    public TypeUse use() {
      return new TypeUse(Map.class, List.of(key.use(), value.use()));
    }

    @Override
    public Object random(Random random) {
      Map<Object, Object> map = new LinkedHashMap<>();
      for (int left = random.nextInt(maxLength + 1); left > 0; left--) {
        map.put(key.random(random), value.random(random));
      }
      return map;
    }

    @Override
    public Object blank() {
      return Map.of();
    }

    @Override
    public Object rewrite(Object map, Rewrite rewrite, boolean hidesOwnerOnly) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      ((Map<?, ?>) map)
          .forEach(
              (from, to) ->
                  copy.put(
                      key.rewrite(from, rewrite, hidesOwnerOnly),
                      value.rewrite(to, rewrite, hidesOwnerOnly)));
      return copy;
    }
  }
}
