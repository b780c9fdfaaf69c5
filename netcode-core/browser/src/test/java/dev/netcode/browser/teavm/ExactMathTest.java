package dev.netcode.browser.teavm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ExactMathTest {
  private static final double[] VALUES = values();

  private static double[] values() {
    Random random = new Random(1);
    DoubleStream edges =
        DoubleStream.of(
            0,
            0.5,
            1.5,
            2.5,
            360,
            0x1p23,
            0x1p31,
            0x1p52,
            0x1p53,
            0x1p63,
            Double.MIN_NORMAL,
            Float.MIN_VALUE,
            Double.MAX_VALUE,
            Double.NaN);
    DoubleStream others =
        DoubleStream.generate(
                () ->
                    random.nextBoolean()
                        ? Double.longBitsToDouble(random.nextLong())
                        : random.nextDouble(1000))
            .limit(20);
    return DoubleStream.concat(edges, others)
        .flatMap(
            each ->
                DoubleStream.of(
                    each, Math.nextUp(each), Math.nextDown(each), Math.nextDown((float) each)))
        .flatMap(each -> DoubleStream.of(each, -each))
        .toArray();
  }

  // Boxed numbers compare by their bits, and so tell 0 from -0.
  @Test
  void roundingIsTheJvms() {
    for (double value : VALUES) {
      assertThat(
              List.<Number>of(
                  ExactMath.rint(value), ExactMath.round(value), ExactMath.round((float) value)))
          .as("%s", value)
          .isEqualTo(
              List.<Number>of(Math.rint(value), Math.round(value), Math.round((float) value)));
    }
  }

  @Test
  void aRemainderIsTheJvms() {
    for (double one : VALUES) {
      for (double other : VALUES) {
        assertThat(
                List.<Number>of(
                    ExactMath.remainder(one, other),
                    ExactMath.remainder((float) one, (float) other)))
            .as("%s and %s", one, other)
            .isEqualTo(List.<Number>of(one % other, (float) one % (float) other));
      }
    }
  }
}
