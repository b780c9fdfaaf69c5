package dev.netcode.history;

import java.util.List;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/** Stands in for {@code Stream.toList}, which Android API 26 lacks. */
public final class ImmutableLists {
  private ImmutableLists() {}

  /** Collects elements, none of them null, into a list that cannot be changed. */
  public static <T> Collector<T, ?, List<T>> toImmutableList() {
    return Collectors.collectingAndThen(Collectors.<T>toList(), List::copyOf);
  }
}
