package dev.netcode.testkit.sweep;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;

/** A seed and some of its faults. As text it is {@code 17:0,5}, or {@code 17} for all of them. */
record Reproduction(long seed, List<Fault> faults) {
  private static final String NO_FAULTS = "none";

  static Reproduction of(long seed, TrialShape shape) {
    return new Reproduction(seed, shape.faultsOf(seed));
  }

  static Reproduction parse(String text, TrialShape shape) {
    String[] halves = text.strip().split("\\s*:\\s*", 2);
    try {
      Reproduction whole = of(Long.parseLong(halves[0]), shape);
      if (halves.length == 1) {
        return whole;
      }
      return whole.with(
          halves[1].equalsIgnoreCase(NO_FAULTS)
              ? List.of()
              : Arrays.stream(halves[1].split("\\s*,\\s*"))
                  .map(Integer::valueOf)
                  .distinct()
                  .sorted()
                  .map(whole::fault)
                  .toList());
    } catch (NumberFormatException unreadable) {
      throw new IllegalArgumentException(
          "'%s' names no run. Give a seed and its faults, such as 17:0,5.".formatted(text),
          unreadable);
    }
  }

  Reproduction with(List<Fault> others) {
    return new Reproduction(seed, others);
  }

  @Override
  public String toString() {
    String numbers = faults.stream().map(fault -> "" + fault.number()).collect(joining(","));
    return seed + ":" + (faults.isEmpty() ? NO_FAULTS : numbers);
  }

  private Fault fault(int number) {
    if (number < 0 || number >= faults.size()) {
      throw new IllegalArgumentException(
          "Seed %d has faults 0 to %d, not %d. Use the clients and the length of the failed sweep."
              .formatted(seed, faults.size() - 1, number));
    }
    return faults.get(number);
  }
}
