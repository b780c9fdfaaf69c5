package dev.netcode.schema;

import static dev.netcode.schema.SampleRecords.EVERYTHING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.field.Degrees;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Position;
import dev.netcode.field.Tolerance;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.schema.SampleRecords.Body;
import dev.netcode.schema.SampleRecords.Everything;
import dev.netcode.schema.SampleRecords.Item;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StateTest {
  record Near(@Tolerance(5) Vec3 place, @Tolerance(5) Vec2 flat) {}

  record Heading(@Tolerance(2) @Degrees float yaw) {}

  record Count(@Tolerance(2) long value) {}

  record Turn(@Tolerance(0.001) Quat value) {}

  record Bag(double weight, Quat turn, @MaxLength(2) String name, @MaxLength(2) List<Item> items) {}

  record Puck(int id, @Position Vec2 place) {}

  private static final Schema<Bag> BAG = Reflected.schema(Bag.class, RecordRole.STATE);

  @Test
  void withoutToleranceEveryLaneCounts() {
    Layout<Everything> layout = EVERYTHING.exact();
    Random random = new Random(1);
    for (int trial = 0; trial < 20; trial++) {
      Everything value = SampleRecords.everything(random);
      for (int lane = 0; lane < layout.size(); lane++) {
        long[] lanes = SampleRecords.lanes(layout, value);
        lanes[lane] ^= 1;
        Everything other = layout.unpack(lanes, 0);
        assertThat(EVERYTHING.withinTolerance(value, other)).isEqualTo(value.equals(other));
        assertThat(EVERYTHING.differences(value, other)).hasSize(value.equals(other) ? 0 : 1);
      }
    }
    assertThat(BAG.withinTolerance(bag(0.0, 1), bag(-0.0, 1))).isFalse();
  }

  @Test
  void aVectorsToleranceIsADistance() {
    Schema<Near> schema = Reflected.schema(Near.class, RecordRole.STATE);
    Near origin = schema.blank();
    assertThat(schema.withinTolerance(origin, new Near(new Vec3(3, 0, 4), new Vec2(3, 4))))
        .isTrue();
    assertThat(schema.withinTolerance(origin, new Near(new Vec3(3, 1, 4), Vec2.ZERO))).isFalse();
    assertThat(schema.withinTolerance(origin, new Near(Vec3.ZERO, new Vec2(4, 4)))).isFalse();
    assertThat(schema.withinTolerance(origin, new Near(new Vec3(Float.NaN, 0, 0), Vec2.ZERO)))
        .isFalse();
    assertThat(schema.withinTolerance(new Near(null, Vec2.ZERO), origin)).isFalse();
  }

  @Test
  void anAnglesToleranceIsTheShortWayRound() {
    Schema<Heading> schema = Reflected.schema(Heading.class, RecordRole.STATE);
    assertThat(schema.withinTolerance(new Heading(179), new Heading(-179))).isTrue();
    assertThat(schema.withinTolerance(new Heading(179), new Heading(-178))).isFalse();
  }

  @Test
  void anIntegersToleranceDoesNotOverflow() {
    Schema<Count> schema = Reflected.schema(Count.class, RecordRole.STATE);
    assertThat(schema.withinTolerance(new Count(1), new Count(-1))).isTrue();
    assertThat(schema.withinTolerance(new Count(Long.MAX_VALUE), new Count(Long.MAX_VALUE - 3)))
        .isFalse();
    assertThat(schema.withinTolerance(new Count(Long.MAX_VALUE), new Count(Long.MIN_VALUE)))
        .isFalse();
  }

  @Test
  void aRotationsToleranceIsInRadians() {
    Schema<Turn> schema = Reflected.schema(Turn.class, RecordRole.STATE);
    Quat start = SampleRecords.rotation(new Random(1));
    Quat near = Quat.fromAxisAngle(new Vec3(1, 2, 3), 0.00099f).multiply(start);
    Quat far = Quat.fromAxisAngle(new Vec3(1, 2, 3), 0.00101f).multiply(start);
    assertThat(schema.withinTolerance(new Turn(start), new Turn(SampleRecords.negated(near))))
        .isTrue();
    assertThat(schema.withinTolerance(new Turn(start), new Turn(far))).isFalse();
  }

  @Test
  void differencesNameNestedComponentsWithBothValues() {
    assertThat(BAG.differences(bag(1, 2), bag(3, 4)))
        .containsExactly(
            new Difference("weight", 1.0, 3.0), new Difference("items[0].wear", 2f, 4f));
    assertThat(
            Reflected.schema(Puck.class, RecordRole.STATE)
                .differences(new Puck(1, Vec2.ZERO), new Puck(1, new Vec2(1, 1))))
        .containsExactly(new Difference("place", Vec2.ZERO, new Vec2(1, 1)));
  }

  @Test
  @SuppressWarnings("JdkObsolete") // A game may hold any kind of list.
  void anInvalidStateSaysWhichFieldAndWhy() {
    Item item = bag(0, 0).items().get(0);
    Map.of(
            "Bag.weight is -Infinity", bag(Double.NEGATIVE_INFINITY, 0),
            "Bag.items[0].wear is NaN", bag(0, Float.NaN),
            "Bag.turn is null", new Bag(0, null, "", List.of()),
            "Bag.turn is Quat[x=0.0, y=0.0, z=0.0, w=NaN]",
                new Bag(0, new Quat(0, 0, 0, Float.NaN), "", List.of()),
            "Bag.name has length 3, over its @MaxLength(2)",
                new Bag(0, Quat.IDENTITY, "abc", List.of()),
            "Bag.items has length 3, over its @MaxLength(2)",
                new Bag(0, Quat.IDENTITY, "", List.of(item, item, item)),
            "Bag.items[1] is null",
                new Bag(0, Quat.IDENTITY, "", new LinkedList<>(Arrays.asList(item, null))))
        .forEach(
            (message, state) -> {
              assertThat(BAG.isFinite(state)).as(message).isFalse();
              assertThat(BAG.firstInvalidField(state)).startsWith(message);
            });
    assertThat(BAG.isFinite(null)).isFalse();
    assertThat(BAG.isFinite(bag(Double.MAX_VALUE, Float.MAX_VALUE))).isTrue();
  }

  @Test
  void aNestedPositionIsRead() {
    Everything state = SampleRecords.everything(new Random(1));
    Body body = state.body();
    long[] lanes = new long[EVERYTHING.exact().size()];
    EVERYTHING.exact().pack(state, lanes, 0);
    assertThat(EVERYTHING.position(state, new MutablePoint()).minus(0, 0, 0))
        .isEqualTo(body.position());
    assertThat(EVERYTHING.ridesOn(state)).isEqualTo(body.platform());
    assertThat(EVERYTHING.geometry().offset(new long[lanes.length], lanes))
        .isEqualTo(body.position());
    assertThat(EVERYTHING.geometry().platform(lanes)).isEqualTo(body.platform().value());
  }

  @Test
  void aPositionMayBeFlatOrAbsent() {
    Schema<Puck> schema = Reflected.schema(Puck.class, RecordRole.STATE);
    assertThat(schema.position(new Puck(7, new Vec2(2, 3)), new MutablePoint()).minus(0, 0, 0))
        .isEqualTo(new Vec3(2, 3, 0));
    assertThat(schema.hasPosition()).isTrue();
    assertThat(BAG.hasPosition()).isFalse();
    assertThat(BAG.ridesOn(bag(0, 0))).isEqualTo(EntityId.NONE);
  }

  private static Bag bag(double weight, float wear) {
    return new Bag(weight, Quat.IDENTITY, "", List.of(new Item((short) 1, wear, List.of())));
  }
}
