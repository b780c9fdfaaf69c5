package dev.netcode.schema;

import static dev.netcode.schema.SampleRecords.EVERYTHING;
import static dev.netcode.schema.SampleRecords.lanes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.field.Degrees;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Radians;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BlendTest {
  record Mixed(Vec2 place, double depth, int health) {}

  record Heading(@Degrees float yaw, @Radians double roll) {}

  record Turn(Quat value) {}

  record Trail(@MaxLength(2) List<Float> points, float after) {}

  private static final Schema<Mixed> MIXED = Reflected.schema(Mixed.class, RecordRole.STATE);
  private static final Schema<Heading> HEADING = Reflected.schema(Heading.class, RecordRole.STATE);
  private static final Schema<Turn> TURN = Reflected.schema(Turn.class, RecordRole.STATE);
  private static final Schema<Trail> TRAIL = Reflected.schema(Trail.class, RecordRole.STATE);
  private final Random random = new Random(1);

  @Test
  void fractionsBlendAndTheRestSwitches() {
    Mixed from = new Mixed(new Vec2(0, 4), 8, 100);
    Mixed to = new Mixed(new Vec2(4, 0), 0, 50);
    assertThat(blend(MIXED, from, to, 0.75f)).isEqualTo(new Mixed(new Vec2(3, 1), 2, 100));
    assertThat(blend(MIXED, from, to, 1)).isEqualTo(to);
    assertThat(blend(MIXED, from, to, 1.5f)).isEqualTo(new Mixed(new Vec2(6, -2), -4, 50));
    assertThat(smoothed(MIXED, from, to, 0.25)).isEqualTo(new Mixed(new Vec2(3, 1), 2, 50));
  }

  @Test
  void anglesGoThroughTheHalfTurn() {
    Heading from = new Heading(179, 3);
    Heading to = new Heading(-179, -3);
    for (Heading middle :
        List.of(blend(HEADING, from, to, 0.5f), smoothed(HEADING, from, to, 0.5))) {
      assertThat(middle.yaw()).isEqualTo(-180);
      assertThat(Math.abs(middle.roll())).isBetween(3.1415, 3.1416);
    }
    assertThat(blend(HEADING, from, to, 0.25f).yaw()).isEqualTo(179.5f);
    assertThat(blend(HEADING, new Heading(350, 0), new Heading(2, 0), 0.5f).yaw()).isEqualTo(356);
  }

  @Test
  void aRotationAndItsNegationDifferByNothing() {
    for (int trial = 0; trial < 100; trial++) {
      Turn from = new Turn(SampleRecords.rotation(random));
      Turn to = new Turn(SampleRecords.negated(from.value()));
      assertThat(blend(TURN, from, to, 0.5f)).isEqualTo(from);
      assertThat(smoothed(TURN, from, to, 0.5)).isEqualTo(to);
    }
  }

  @Test
  void rotationsSlerp() {
    for (int trial = 0; trial < 500; trial++) {
      Quat from = SampleRecords.rotation(random);
      Quat to = SampleRecords.rotation(random);
      float share = random.nextFloat(2);
      Quat expected = from.slerp(to, share);
      assertThat(blend(TURN, new Turn(from), new Turn(to), share).value().angleTo(expected))
          .isLessThan(1e-5f);
      assertThat(smoothed(TURN, new Turn(from), new Turn(to), 1 - share).value().angleTo(expected))
          .isLessThan(1e-5f);
    }
  }

  @Test
  void correctionsInARowLeaveARotationWhereItWasShown() {
    double[] error = new double[TURN.errorSize()];
    Quat first = SampleRecords.rotation(random);
    long[] current = lanes(TURN.exact(), new Turn(first));
    for (int correction = 0; correction < 20; correction++) {
      long[] next = lanes(TURN.exact(), new Turn(SampleRecords.rotation(random)));
      TURN.addError(current, next, error);
      current = next;
    }
    TURN.applyError(current, error);
    assertThat(TURN.exact().unpack(current, 0).value().angleTo(first)).isLessThan(1e-5f);
  }

  @Test
  void listsBlendOnlyAtEqualLength() {
    Trail one = new Trail(List.of(0f), 0);
    Trail two = new Trail(List.of(4f, 4f), 4);
    assertThat(blend(TRAIL, one, new Trail(List.of(4f), 4), 0.5f))
        .isEqualTo(new Trail(List.of(2f), 2));
    assertThat(blend(TRAIL, one, two, 0.5f)).isEqualTo(new Trail(List.of(0f), 2));
    assertThat(smoothed(TRAIL, one, two, 0.5)).isEqualTo(new Trail(List.of(4f, 4f), 2));
  }

  @Test
  void equalEndsGiveExactlyThatValue() {
    for (int trial = 0; trial < 100; trial++) {
      SampleRecords.Everything value = SampleRecords.everything(random);
      assertThat(blend(EVERYTHING, value, value, random.nextFloat(3))).isEqualTo(value);
      assertThat(smoothed(EVERYTHING, value, value, 1)).isEqualTo(value);
    }
  }

  @Test
  void extrapolationNeverOverflows() {
    Mixed from = new Mixed(new Vec2(-Float.MAX_VALUE, 0), -Double.MAX_VALUE, 0);
    Mixed to = new Mixed(new Vec2(Float.MAX_VALUE, 0), Double.MAX_VALUE, 0);
    assertThat(blend(MIXED, from, to, 3)).isEqualTo(from);
    assertThat(blend(MIXED, from, to, Float.NaN)).isEqualTo(from);
  }

  private static <R> R blend(Schema<R> schema, R from, R to, float share) {
    long[] lanes = lanes(schema.exact(), from);
    schema.blend(lanes, lanes(schema.exact(), to), share, lanes);
    return schema.exact().unpack(lanes, 0);
  }

  private static <R> R smoothed(Schema<R> schema, R shown, R corrected, double left) {
    double[] error = new double[schema.errorSize()];
    long[] lanes = lanes(schema.exact(), corrected);
    schema.addError(lanes(schema.exact(), shown), lanes, error);
    schema.applyError(lanes, Arrays.stream(error).map(each -> each * left).toArray());
    return schema.exact().unpack(lanes, 0);
  }
}
