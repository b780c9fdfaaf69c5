package dev.netcode.testkit.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Takes elements out of a list for as long as a test still fails. */
final class Shrinker {
  private Shrinker() {}

  /** Returns a sublist that fails, and from which no single element can be taken. */
  static <T> List<T> shrink(List<T> all, Predicate<List<T>> fails) {
    // Most failures need one fault or none, and halving can miss that if the others only add luck.
    if (fails.test(List.of())) {
      return List.of();
    }
    for (T only : all) {
      if (fails.test(List.of(only))) {
        return List.of(only);
      }
    }
    List<T> kept = all;
    int size = Math.max(1, all.size() / 2);
    while (true) {
      List<T> fewer = withoutRuns(kept, size, fails);
      if (size == 1 && fewer.size() == kept.size()) {
        return kept;
      }
      kept = fewer;
      size = Math.max(1, size / 2);
    }
  }

  private static <T> List<T> withoutRuns(List<T> all, int size, Predicate<List<T>> fails) {
    List<T> kept = all;
    for (int end = all.size(); end > 0; end -= size) {
      List<T> rest = new ArrayList<>(kept);
      rest.subList(Math.max(0, end - size), end).clear();
      if (rest.size() > 1 && fails.test(rest)) {
        kept = rest;
      }
    }
    return kept;
  }
}
