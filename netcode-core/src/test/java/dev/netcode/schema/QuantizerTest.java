package dev.netcode.schema;

import static dev.netcode.schema.SampleRecords.lanes;
import static dev.netcode.schema.SampleRecords.through;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.Quantized;
import dev.netcode.field.Radians;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class QuantizerTest {
  record Stick(@Axis float value) {}

  record Yaw(@Degrees float value) {}

  record Roll(@Radians(bits = 10) float value) {}

  record Tenths(@Quantized(step = 0.1, min = -0.7, max = 0.7) float value) {}

  record Uneven(@Quantized(step = 0.3, min = -1, max = 1) double value) {}

  record Aloof(@Quantized(step = 0.25, min = 10.1, max = 20) float value) {}

  record Fives(@Quantized(step = 5) byte value) {}

  record Wide(
      @Quantized(step = 0.01) float value,
      @Quantized(step = 1) long count,
      @Quantized(step = 1, min = 3) double floor) {}

  record Turn(@Quantized(step = 0.01) Quat value) {}

  record Case<R>(
      Class<R> type,
      DoubleFunction<R> make,
      ToDoubleFunction<R> read,
      double step,
      double min,
      double max,
      long lowest,
      long highest) {
    @Override
    public String toString() {
      return type.getSimpleName();
    }
  }

  static Stream<Case<?>> cases() {
    return Stream.of(
        new Case<>(
            Stick.class, x -> new Stick((float) x), Stick::value, 1 / 127.0, -1, 1, -127, 127),
        new Case<>(
            Yaw.class,
            x -> new Yaw((float) x),
            Yaw::value,
            360 / 65536.0,
            -180,
            180 - 360 / 65536.0,
            -32768,
            32767),
        new Case<>(
            Roll.class,
            x -> new Roll((float) x),
            Roll::value,
            Math.PI / 512,
            (float) -Math.PI,
            (float) (Math.PI * 511 / 512),
            -512,
            511),
        new Case<>(
            Tenths.class, x -> new Tenths((float) x), Tenths::value, 0.1, -0.7f, 0.7f, -7, 7),
        new Case<>(Uneven.class, Uneven::new, Uneven::value, 0.3, -1, 1, -4, 4),
        new Case<>(Aloof.class, x -> new Aloof((float) x), Aloof::value, 0.25, 10.1f, 20, 0, 40),
        new Case<>(Fives.class, x -> new Fives((byte) x), Fives::value, 5, -128, 127, -26, 26));
  }

  @ParameterizedTest
  @MethodSource("cases")
  <R> void everyCodeAndBothLimitsRoundTrip(Case<R> each) {
    Layout<R> layout = Reflected.schema(each.type(), RecordRole.INPUT).rounded();
    Lane lane = layout.lanes().get(0);
    assertThat(
            LongStream.rangeClosed(each.lowest(), each.highest())
                .filter(
                    code -> {
                      long[] again = new long[1];
                      layout.pack(layout.unpack(new long[] {code}, 0), again, 0);
                      return again[0] != code || lane.wrap(code) != code;
                    }))
        .isEmpty();
    assertThat(layout.unpack(new long[] {each.lowest()}, 0))
        .isEqualTo(each.make().apply(each.min()));
    assertThat(layout.unpack(new long[] {each.highest()}, 0))
        .isEqualTo(each.make().apply(each.max()));
    assertThat(through(layout, each.make().apply(-0.0)))
        .isEqualTo(each.make().apply(Math.max(0, each.min())));
  }

  @ParameterizedTest
  @MethodSource("cases")
  <R> void errorIsAtMostHalfAStepAndSignsAreSymmetric(Case<R> each) {
    Layout<R> layout = Reflected.schema(each.type(), RecordRole.INPUT).rounded();
    Random random = new Random(1);
    for (int trial = 0; trial < 2000; trial++) {
      // Every other value lies halfway between two codes.
      double any = random.nextDouble(each.min(), each.max());
      double tie = (Math.floor(any / each.step()) + 0.5) * each.step();
      R value =
          each.make().apply(trial % 2 == 0 && tie > each.min() && tie < each.max() ? tie : any);
      double exact = each.read().applyAsDouble(value);
      double rounded = each.read().applyAsDouble(through(layout, value));
      assertThat(rounded).isCloseTo(exact, within(each.step() * 0.5001));
      if (-exact > each.min() && Math.abs(exact) < each.max()) {
        assertThat(each.read().applyAsDouble(through(layout, each.make().apply(-exact))) + rounded)
            .isZero();
      }
    }
  }

  @Test
  void anglesWrapAndHaveTheirDefaultBits() {
    Layout<Yaw> layout = Reflected.schema(Yaw.class, RecordRole.STATE).rounded();
    assertThat(layout.maxBits()).isEqualTo(12);
    assertThat(
            Stream.of(180f, 179.99f, 270f, -450f, 36_000_092f)
                .map(yaw -> through(layout, new Yaw(yaw)).value()))
        .containsExactly(-180f, -180f, -90f, -90f, 1047 * 360f / 4096);
  }

  @Test
  void aNumberWithoutLimitsStopsWhereItsStepsWouldOverflowALong() {
    Layout<Wide> layout = Reflected.schema(Wide.class, RecordRole.STATE).rounded();
    assertThat(layout.lanes()).extracting(Lane::bits).containsExactly(30, 64, 57);
    assertThat(through(layout, new Wide(-1e30f, Long.MAX_VALUE, 0)))
        .isEqualTo(new Wide((float) (-0x1p63 * 0.01), Long.MAX_VALUE, 3));
    Random random = new Random(1);
    for (int trial = 0; trial < 2000; trial++) {
      float value = (float) Math.pow(10, random.nextDouble(9));
      Wide once = through(layout, new Wide(value, random.nextLong() >> 30, value));
      assertThat(through(layout, once)).isEqualTo(once);
    }
  }

  @Test
  void aRotationIsWithinHalfAStepAndASecondPassChangesNothing() {
    Layout<Turn> layout = Reflected.schema(Turn.class, RecordRole.INPUT).rounded();
    Random random = new Random(1);
    for (int trial = 0; trial < 20_000; trial++) {
      Quat any = SampleRecords.rotation(random);
      Quat value =
          trial % 2 == 0 ? any : new Quat(any.x(), any.y(), any.z(), any.w() / 1000).normalized();
      Turn once = through(layout, new Turn(value));
      assertThat(once.value().angleTo(value)).isLessThanOrEqualTo(0.005f);
      assertThat(through(layout, once)).isEqualTo(once);
      assertThat(through(layout, new Turn(SampleRecords.negated(value)))).isEqualTo(once);
    }
  }

  @Test
  void aFullSpinJumpsInItsLanesOnlyOnce() {
    Layout<Turn> layout = Reflected.schema(Turn.class, RecordRole.STATE).rounded();
    long[] previous = new long[layout.size()];
    int jumps = 0;
    for (int step = 0; step <= 628; step++) {
      long[] next = lanes(layout, new Turn(Quat.fromAxisAngle(new Vec3(1, 2, 3), step / 100f)));
      jumps += Math.abs(Arrays.stream(next).sum() - Arrays.stream(previous).sum()) > 10 ? 1 : 0;
      previous = next;
    }
    assertThat(jumps).isEqualTo(1);
  }
}
