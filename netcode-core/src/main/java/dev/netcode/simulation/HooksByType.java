package dev.netcode.simulation;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A game's hooks for each of its record types. Immutable. */
public record HooksByType<T>(Map<Class<?>, List<Consumer<T>>> hooks) {
  public static <T> HooksByType<T> none() {
    return new HooksByType<>(Map.of());
  }

  /** Returns an immutable list with one more element. */
  public static <E> List<E> append(List<E> list, E element) {
    return Stream.concat(list.stream(), Stream.of(element)).collect(toImmutableList());
  }

  public HooksByType<T> with(Class<?> type, Consumer<T> hook) {
    Map<Class<?>, List<Consumer<T>>> more = new HashMap<>(hooks);
    more.put(type, append(of(type), hook));
    return new HooksByType<>(more);
  }

  public HooksByType<T> withEach(List<Class<?>> types, Consumer<T> hook) {
    HooksByType<T> more = this;
    for (Class<?> type : types) {
      more = more.with(type, hook);
    }
    return more;
  }

  public List<Consumer<T>> of(Class<?> type) {
    return hooks.getOrDefault(type, List.of());
  }
}
