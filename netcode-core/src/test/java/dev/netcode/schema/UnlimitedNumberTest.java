package dev.netcode.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Quantized;
import dev.netcode.math.Vec3;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Numbers that are rounded to a step, and lack one limit or both. */
class UnlimitedNumberTest {
  private static final double NONE = Double.POSITIVE_INFINITY;

  record Far(
      @Quantized(step = 0.001) double radius,
      @Quantized(step = 0.001) Vec3 place,
      @Quantized(step = 1) long millis,
      @Quantized(step = 1) int count,
      @Quantized(step = 1, min = 0) @MaxLength(2) List<Long> marks) {}

  record Near(
      @Quantized(step = 0.001) float single,
      @Quantized(step = 0.001) double twice,
      @Quantized(step = 0.5, min = -1e12) double deep,
      @Quantized(step = 1) int count,
      @Quantized(step = 3, max = -7) long debt) {}

  record Stamp(@Quantized(step = 1) long millis) {}

  record Floats(@Quantized(step = 0.001) @MaxLength(224) List<Float> values) {}

  record Longs(@Quantized(step = 1) @MaxLength(112) List<Long> values) {}

  private final Random random = new Random(1);

  @Test
  void theEarthsRadiusAndATimestampArriveInEveryRole() {
    Far far =
        new Far(
            6_371_000,
            new Vec3(6_371_000, -6_371_000.5f, 1),
            1_798_761_600_123L,
            Integer.MIN_VALUE,
            List.of(Long.MAX_VALUE - 1, (1L << 53) + 1));
    for (RecordRole role : List.of(RecordRole.STATE, RecordRole.INPUT)) {
      Layout<Far> layout = Reflected.schema(Far.class, role).rounded();
      long[] lanes = new long[layout.size()];
      layout.pack(far, lanes, 0);
      assertThat(layout.unpack(lanes, 0)).isEqualTo(far);
    }
    Schema<Far> message = Reflected.schema(Far.class, RecordRole.MESSAGE);
    assertThat(read(message, written(message, far))).isEqualTo(far);
  }

  @Test
  void anIntegerBecomesTheNearestMultipleExactly() {
    for (int trial = 0; trial < 50_000; trial++) {
      int bits = Byte.SIZE << random.nextInt(4);
      long step = 1L + random.nextInt(1 << random.nextInt(20));
      long greatest = -1L >>> (Long.SIZE + 1 - bits);
      long min = random.nextBoolean() ? ~greatest : random.nextInt(-100, 100);
      IntegerGrid grid =
          IntegerGrid.of(
              new NumericType(bits, false),
              (double) step,
              min == ~greatest ? -NONE : (double) min,
              NONE);
      long value =
          Bits.signExtend(
              random.nextBoolean() ? anyLong() : greatest + random.nextInt(-9, 9), bits);
      BigDecimal multiple =
          BigDecimal.valueOf(value)
              .divide(BigDecimal.valueOf(step), 0, RoundingMode.HALF_EVEN)
              .multiply(BigDecimal.valueOf(step));
      long expected =
          value <= min || value == greatest
              ? Math.max(min, value)
              : multiple.max(BigDecimal.valueOf(min)).min(BigDecimal.valueOf(greatest)).longValue();
      long lane = grid.encode(value);
      assertThat(grid.decode(lane)).as("%d in %s", value, grid).isEqualTo(expected);
      assertThat(Bits.signedWidth(lane)).isLessThanOrEqualTo(grid.bits());
      assertThat(grid.bits()).isLessThanOrEqualTo(bits);
    }
  }

  @Test
  void aFractionArrivesToItsStepInNoMoreBitsThanItsTypeHas() {
    for (int trial = 0; trial < 50_000; trial++) {
      NumericType type = random.nextBoolean() ? NumericType.FLOAT : NumericType.DOUBLE;
      double step = Math.scalb(1 + random.nextDouble(), random.nextInt(-160, 120));
      double min = random.nextBoolean() ? -NONE : step * (double) (anyLong() >> 14);
      FloatGrid grid = FloatGrid.of(type, step, min, NONE);
      double steps =
          random.nextBoolean()
              ? (double) anyLong() + random.nextDouble()
              : (double) (1L << (25 << random.nextInt(2))) + random.nextDouble(-9, 9);
      double value = Math.max(grid.min(), type.nearest(steps * step));
      long lane = grid.encode(type.lane(value));
      long arrived = grid.decode(lane);
      double ulp = type.bits() == Float.SIZE ? Math.ulp((float) value) : Math.ulp(value);
      assertThat(type.value(arrived))
          .as("%s in %s", value, grid)
          .isCloseTo(value, within(ulp > 4 * step ? 0 : step / 2 + 2 * ulp));
      assertThat(type.value(grid.decode(grid.encode(arrived))))
          .isCloseTo(type.value(arrived), within(0.0));
      assertThat(Bits.signedWidth(lane)).isLessThanOrEqualTo(grid.bits());
      assertThat(grid.bits()).isLessThanOrEqualTo(type.bits());
      assertThat(type.value(grid.decode(anyLong()))).isBetween(grid.min(), grid.max());
    }
  }

  @Test
  void aMessageThatFittedThirtyTwoBitsKeepsItsValuesAndTakesNoMoreBits() {
    Schema<Near> today = Reflected.schema(Near.class, RecordRole.MESSAGE);
    Schema<Near> narrow = today.asInVersionOne();
    for (int trial = 0; trial < 20_000; trial++) {
      Near near =
          new Near(
              anyInt() * 0.000999f,
              anyInt() * 0.000999,
              anyInt() * 0.499,
              anyInt() | 1,
              -Math.abs((long) anyInt()));
      BitWriter now = written(today, near);
      BitWriter before = written(narrow, near);
      assertThat(read(today, now)).isEqualTo(read(narrow, before));
      assertThat(now.bitCount()).isLessThanOrEqualTo(before.bitCount());
    }
  }

  @Test
  void theLaneCodeCarriesEveryValueOfAWideLane() {
    for (int trial = 0; trial < 50_000; trial++) {
      int usualBits = random.nextInt(Integer.SIZE, Long.SIZE);
      Lane lane =
          new Lane("", random.nextInt(usualBits, Long.SIZE + 1), usualBits, Lane.Shape.NUMBER);
      long value = lane.wrap(random.nextBoolean() ? anyLong() : -1L << random.nextInt(Long.SIZE));
      BitWriter out = new BitWriter();
      LaneCode.write(lane, value, out);
      out.write(5, 3);
      BitReader in = new BitReader().wrap(out.toByteArray());
      assertThat(LaneCode.read(lane, in)).isEqualTo(value);
      assertThat(in.read(3)).isEqualTo(5);
    }
    assertThat(
            written(
                    Reflected.schema(Stamp.class, RecordRole.MESSAGE),
                    new Stamp(1_798_761_600_123L))
                .bitCount())
        .isEqualTo(65);
  }

  @Test
  void theLargestStatesAreNoLargerRoundedThanExact() {
    for (Class<?> type : List.of(Floats.class, Longs.class)) {
      Schema<?> schema = Reflected.schema(type, RecordRole.STATE).whole();
      assertThat(schema.exact().maxBits()).isGreaterThan(896 * Byte.SIZE);
      assertThat(schema.rounded().maxBits()).isLessThanOrEqualTo(schema.exact().maxBits());
    }
  }

  @Test
  void aBlendFarFromZeroKeepsItsSteps() {
    Schema<Far> schema = Reflected.schema(Far.class, RecordRole.STATE);
    long[][] ends = new long[2][schema.exact().size()];
    long[] lanes = new long[schema.rounded().size()];
    for (int end = 0; end < 2; end++) {
      Far far = new Far(6_371_000 + end * 0.004, Vec3.ZERO, Long.MAX_VALUE - 3 + end, 0, List.of());
      schema.rounded().pack(far, lanes, 0);
      schema.rounded().widen(lanes, 0, ends[end]);
    }
    schema.blend(ends[0], ends[1], 0.25f, ends[0]);
    Far blended = schema.exact().unpack(ends[0], 0);
    assertThat(blended.radius()).isCloseTo(6_371_000.001, within(1e-6));
    assertThat(blended.millis()).isEqualTo(Long.MAX_VALUE - 3);
  }

  /** Every length is as likely as any other. */
  private long anyLong() {
    return random.nextLong() >> random.nextInt(Long.SIZE);
  }

  private int anyInt() {
    return random.nextInt() >> random.nextInt(Integer.SIZE);
  }

  private static <R> BitWriter written(Schema<R> schema, R value) {
    BitWriter out = new BitWriter();
    schema.write(value, out);
    return out;
  }

  private static <R> R read(Schema<R> schema, BitWriter written) {
    return schema.read(new BitReader().wrap(written.toByteArray()));
  }
}
