package dev.netcode.schema;

import java.util.ArrayList;
import java.util.List;

/**
 * Converts a record's lanes to exact ones. A client does this for every row that it draws, so
 * nested records are flattened, and the usual quantizers each have a loop without virtual calls.
 * Immutable.
 */
final class Widening {
  private record Step<T>(T source, int offset, int exactOffset) {}

  private final int[] blanks;
  private final Step<FloatGrid>[] grids;
  private final Step<Quantizer.Angle>[] angles;
  private final Step<Quantizer>[] scalars;
  private final Step<FlatValue>[] others;

  private Widening(Builder builder) {
    blanks = builder.blanks.stream().mapToInt(Integer::intValue).toArray();
    grids = toArray(builder.grids);
    angles = toArray(builder.angles);
    scalars = toArray(builder.scalars);
    others = toArray(builder.others);
  }

  void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
    for (int blank : blanks) {
      exact[exactOffset + blank] = 0;
    }
    for (Step<FloatGrid> step : grids) {
      exact[exactOffset + step.exactOffset] = step.source.decode(lanes[offset + step.offset]);
    }
    for (Step<Quantizer.Angle> step : angles) {
      exact[exactOffset + step.exactOffset] = step.source.decode(lanes[offset + step.offset]);
    }
    for (Step<Quantizer> step : scalars) {
      exact[exactOffset + step.exactOffset] = step.source.decode(lanes[offset + step.offset]);
    }
    for (Step<FlatValue> step : others) {
      step.source.widen(lanes, offset + step.offset, exact, exactOffset + step.exactOffset);
    }
  }

  @SuppressWarnings("unchecked") // The array holds only the list's elements.
  private static <T> Step<T>[] toArray(List<Step<T>> steps) {
    return (Step<T>[]) steps.toArray(new Step<?>[0]);
  }

  /** Collects the parts of a record, each with its place in the two rows. */
  static final class Builder {
    private final List<Integer> blanks = new ArrayList<>();
    private final List<Step<FloatGrid>> grids = new ArrayList<>();
    private final List<Step<Quantizer.Angle>> angles = new ArrayList<>();
    private final List<Step<Quantizer>> scalars = new ArrayList<>();
    private final List<Step<FlatValue>> others = new ArrayList<>();

    void addBlank(int exactOffset) {
      blanks.add(exactOffset);
    }

    void addScalar(Quantizer quantizer, int offset, int exactOffset) {
      if (quantizer instanceof FloatGrid grid) {
        grids.add(new Step<>(grid, offset, exactOffset));
      } else if (quantizer instanceof Quantizer.Angle angle) {
        angles.add(new Step<>(angle, offset, exactOffset));
      } else {
        scalars.add(new Step<>(quantizer, offset, exactOffset));
      }
    }

    void addOther(FlatValue value, int offset, int exactOffset) {
      others.add(new Step<>(value, offset, exactOffset));
    }

    Widening build() {
      return new Widening(this);
    }
  }
}
