package dev.netcode.golden;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;

/** Runs the operations at which bare WebAssembly traps, and so skips catch and finally. */
final class Traps {
  private final List<String> outcomes = new ArrayList<>();

  private Traps() {}

  /** Returns a line for each operand, with what each operation returned or threw. */
  static List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (int operand : new int[] {0, -1, 3, -3}) {
      Traps traps = new Traps();
      traps.divideBy(operand);
      traps.allocate(operand);
      lines.add("traps " + operand + " give " + String.join(", ", traps.outcomes));
    }
    return lines;
  }

  private void divideBy(int divisor) {
    note(() -> Integer.MIN_VALUE / divisor);
    note(() -> Integer.MIN_VALUE % divisor);
    note(() -> Long.MIN_VALUE / divisor);
    note(() -> Long.MIN_VALUE % divisor);
    note(() -> (Integer.MIN_VALUE + divisor) / -1);
    note(() -> Math.floorDiv(7, divisor));
    note(() -> Math.floorMod(7L, divisor));
    note(() -> Integer.divideUnsigned(-7, divisor));
    note(() -> Long.remainderUnsigned(-7, divisor));
    note(() -> sumInALoop(7, divisor));
  }

  private void allocate(int size) {
    note(() -> new int[size].length);
    note(() -> new String[0][size].length);
    note(() -> Arrays.copyOf(new byte[1], size).length);
  }

  /** An optimizer may move these divisions out of the loop, and so ahead of their guards. */
  private static long sumInALoop(int dividend, int divisor) {
    long sum = 0;
    for (int round = 0; round < dividend; round++) {
      if (divisor != 0) {
        sum += dividend % divisor;
      }
      try {
        sum += 10;
        sum += dividend / divisor;
      } catch (ArithmeticException byZero) {
        sum += 100;
      } finally {
        sum += 1_000;
      }
    }
    return sum;
  }

  private void note(LongSupplier operation) {
    try {
      outcomes.add(Long.toString(operation.getAsLong()));
    } catch (ArithmeticException byZero) {
      outcomes.add("by zero");
    } catch (NegativeArraySizeException negative) {
      outcomes.add("negative size");
    }
  }
}
