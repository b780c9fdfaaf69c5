package dev.netcode.schema;

import static dev.netcode.schema.SampleRecords.EVERYTHING;
import static dev.netcode.schema.SampleRecords.lanes;
import static dev.netcode.schema.SampleRecords.through;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.field.Tolerance;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import dev.netcode.schema.SampleRecords.Everything;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LayoutTest {
  record Move(
      @Axis Vec2 stick,
      @Degrees float yaw,
      @Press boolean jump,
      boolean sprint,
      float raw,
      @Quantized(step = 1, min = 1, max = 9) int slot,
      Quat aim) {}

  record Typed(@MaxLength(2) String text, @MaxLength(2) List<Vec2> points) {}

  record Positive(int value) {
    Positive {
      if (value <= 0) {
        throw new IllegalStateException("not positive");
      }
    }
  }

  record Secret(
      @OwnerOnly Typed typed,
      @OwnerOnly @Quantized(step = 1, min = 5, max = 9) int level,
      int open) {}

  record Counts(int zero, int small, long large) {}

  record Empty() {}

  private static final Schema<Move> MOVE = Reflected.schema(Move.class, RecordRole.INPUT);
  private static final List<Layout<Everything>> LAYOUTS =
      List.of(EVERYTHING.exact(), EVERYTHING.shared(), EVERYTHING.rounded());
  private final Random random = new Random(1);

  @Test
  void exactLanesKeepEveryBitAtAnyOffset() {
    long[] lanes = new long[EVERYTHING.exact().size() + 3];
    for (int trial = 0; trial < 300; trial++) {
      Everything value = SampleRecords.everything(random);
      EVERYTHING.exact().pack(value, lanes, 3);
      assertThat(EVERYTHING.exact().unpack(lanes, 3)).isEqualTo(value);
      assertThat(lanes).startsWith(0, 0, 0);
    }
  }

  @Test
  void lanesFitTheirWidthsAndSurviveTheWire() {
    for (Layout<Everything> layout : LAYOUTS) {
      for (int trial = 0; trial < 200; trial++) {
        long[] lanes = lanes(layout, SampleRecords.everything(random));
        BitWriter out = new BitWriter();
        layout.write(lanes, 0, out);
        long[] read = new long[lanes.length];
        layout.read(new BitReader().wrap(out.toByteArray()), read, 0);
        assertThat(read).isEqualTo(lanes);
      }
    }
  }

  @Test
  void aLaneCostsABitWhenZeroAndAtMostTwoOverItsWidth() {
    Layout<Counts> layout = Reflected.schema(Counts.class, RecordRole.STATE).exact();
    BitWriter out = new BitWriter();
    layout.write(lanes(layout, new Counts(0, -2, 0)), 0, out);
    assertThat(out.bitCount()).isEqualTo(1 + 5 + 1);
    for (int bits = 1; bits <= Long.SIZE; bits++) {
      Lane lane = new Lane("", bits, Lane.Shape.NUMBER);
      for (long value : SampleRecords.arbitraryLanes(200, random)) {
        out.clear();
        LaneCode.write(lane, value, out);
        assertThat(out.bitCount()).isLessThanOrEqualTo(bits + 2);
        assertThat(LaneCode.read(lane, new BitReader().wrap(out.toByteArray())))
            .isEqualTo(lane.wrap(value));
      }
    }
  }

  record Slot(int id, int count) {}

  record Carrier(float x, @MaxLength(100) List<Slot> bag) {}

  @Test
  void packingChangesSkipsWhatTwoValuesShare() {
    Layout<Carrier> layout = Reflected.schema(Carrier.class, RecordRole.STATE).whole().exact();
    List<Slot> bag = Collections.nCopies(50, new Slot(1, 2));
    List<Slot> edited = new ArrayList<>(bag);
    edited.set(7, new Slot(1, 3));
    Carrier earlier = new Carrier(1, bag);
    Map<List<Slot>, Integer> packedLanes =
        Map.of(bag, 1, edited, 3, bag.subList(0, 9), layout.size());
    packedLanes.forEach(
        (next, expected) -> {
          long[] row = lanes(layout, earlier);
          BitSet packed = new BitSet();
          layout.packChanges(earlier, new Carrier(2, next), row, packed);
          assertThat(row).isEqualTo(lanes(layout, new Carrier(2, next)));
          assertThat(packed.cardinality()).isEqualTo(expected);
        });
  }

  @Test
  void anyLanesGiveALegalRecordAndWidenAgrees() {
    LAYOUTS.forEach(layout -> checkArbitraryLanes(EVERYTHING, layout));
    checkArbitraryLanes(MOVE, MOVE.rounded());
  }

  private <R> void checkArbitraryLanes(Schema<R> schema, Layout<R> layout) {
    for (int trial = 0; trial < 500; trial++) {
      long[] lanes = SampleRecords.arbitraryLanes(layout.size() + 1, random);
      R value = layout.unpack(lanes, 1);
      assertThat(schema.isFinite(value)).isTrue();
      long[] widened = random.longs(schema.exact().size()).toArray();
      layout.widen(lanes, 1, widened);
      assertThat(widened).isEqualTo(lanes(schema.exact(), value));
    }
  }

  @Test
  void anyLanesGiveAnInputWithinItsRanges() {
    for (int trial = 0; trial < 500; trial++) {
      Move move =
          MOVE.rounded().unpack(SampleRecords.arbitraryLanes(MOVE.rounded().size(), random), 0);
      assertThat(move.stick().x()).isBetween(-1f, 1f);
      assertThat(move.yaw()).isGreaterThanOrEqualTo(-180).isLessThan(180);
      assertThat(move.slot()).isBetween(1, 9);
      assertThat(move.aim().dot(move.aim())).isBetween(0.9999f, 1.0001f);
    }
  }

  @Test
  void anInputLosesNanAndInfinity() {
    float nan = Float.NaN;
    float infinity = Float.POSITIVE_INFINITY;
    Move wild =
        new Move(
            new Vec2(nan, -infinity),
            infinity,
            true,
            false,
            nan,
            99,
            new Quat(nan, 0, infinity, 0));
    assertThat(through(MOVE.rounded(), wild))
        .isEqualTo(new Move(new Vec2(0, -1), 0, true, false, 0, 9, Quat.IDENTITY));
  }

  @Test
  void aBlankHasOnlyZeroLanes() {
    LAYOUTS.forEach(layout -> assertThat(lanes(layout, EVERYTHING.blank())).containsOnly(0));
    assertThat(MOVE.blank()).isEqualTo(new Move(Vec2.ZERO, 0, false, false, 0, 1, Quat.IDENTITY));
    assertThat(Reflected.schema(Empty.class, RecordRole.INPUT).blank()).isEqualTo(new Empty());
  }

  @Test
  void pressAndAimLanesAreFound() {
    assertThat(paths(MOVE.pressLanes())).containsExactly("jump");
    assertThat(paths(MOVE.aimLanes())).containsExactly("yaw", "aim.x", "aim.y", "aim.z", "aim.w");
  }

  private static List<String> paths(int[] lanes) {
    return Arrays.stream(lanes).mapToObj(lane -> MOVE.rounded().lanes().get(lane).path()).toList();
  }

  @Test
  void onlookersGetNoLaneOfWhatIsOwnerOnly() {
    Schema<Secret> schema = Reflected.schema(Secret.class, RecordRole.STATE);
    Secret secret = new Secret(new Typed("hi", List.of(Vec2.ZERO)), 7, 3);
    for (Layout<Secret> layout : List.of(schema.rounded(), schema.shared())) {
      assertThat(layout.lanes()).extracting(Lane::path).containsExactly("open");
      assertThat(through(layout, secret)).isEqualTo(new Secret(new Typed("", List.of()), 0, 3));
    }
    assertThat(EVERYTHING.rounded().lanes())
        .extracting(Lane::path)
        .contains("items[2].count")
        .doesNotContain("items[2].wear");
  }

  @Test
  void onlyOnlookersWhoPredictGetTheStepOfATolerance() {
    record Puck(
        @Quantized(step = 1, min = 0, max = 2) @Tolerance(value = 1, step = 0.25) Vec2 at,
        @Tolerance(1) float spin,
        @OwnerOnly int fuel) {}
    Schema<Puck> schema = Reflected.schema(Puck.class, RecordRole.STATE);
    Puck puck = new Puck(new Vec2(0.3f, -7.4f), 0.3f, 5);

    assertThat(through(schema.predicted(), puck))
        .isEqualTo(new Puck(new Vec2(0.25f, -7.5f), 0.3f, 0));
    assertThat(through(schema.shared(), puck).at()).isEqualTo(puck.at());
    assertThat(through(schema.exact(), puck)).isEqualTo(puck);
    assertThat(schema.description().get(0)).endsWith(" @Tolerance(step=0.25)");
  }

  @Test
  void theStepOfAToleranceMustBeSmallAndOnAFraction() {
    record Coarse(@Tolerance(value = 1, step = 0.6) float x) {}
    record Whole(@Tolerance(value = 4, step = 1) int x) {}
    assertThatThrownBy(() -> Reflected.schema(Coarse.class, RecordRole.STATE))
        .hasMessageContaining("Use 0 to half the tolerance");
    assertThatThrownBy(() -> Reflected.schema(Whole.class, RecordRole.STATE))
        .hasMessageContaining("is for a float, a double or a vector");
  }

  @Test
  void packingNamesWhatIsNullOrTooLong() {
    Layout<Typed> layout = Reflected.schema(Typed.class, RecordRole.INPUT).rounded();
    assertThatThrownBy(() -> lanes(layout, new Typed(null, List.of())))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("Typed.text is null");
    assertThatThrownBy(() -> lanes(layout, new Typed("abc", List.of())))
        .hasMessage("Typed.text has length 3, over its @MaxLength(2)");
    assertThatThrownBy(() -> lanes(layout, new Typed("", Arrays.asList(Vec2.ZERO, null))))
        .hasMessage("Typed.points[] is null");
    assertThatThrownBy(() -> lanes(layout, new Typed("", List.of(Vec2.ZERO, Vec2.ZERO, Vec2.ZERO))))
        .hasMessageStartingWith("Typed.points has length 3");
    assertThat(through(layout, new Typed("", List.of(Vec2.ZERO))).points()).isUnmodifiable();
  }

  @Test
  void aConstructorThatThrowsMakesLanesMalformed() {
    Schema<Positive> schema = Reflected.schema(Positive.class, RecordRole.INPUT);
    assertThatThrownBy(() -> schema.rounded().unpack(new long[] {-1}, 0))
        .isInstanceOf(MalformedException.class);
    assertThatThrownBy(schema::blank)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("Positive cannot be blank");
  }
}
