package dev.netcode.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Properties of the operations that character controllers use, on seeded random values. */
class MovementMathTest {
  private static final int TRIALS = 2_000;
  private static final float ERROR = 1e-5f;
  private static final Vec3 X = new Vec3(1, 0, 0);
  private static final Vec3 Y = new Vec3(0, 1, 0);
  private static final Vec3 Z = new Vec3(0, 0, 1);

  private final Random random = new Random(1);

  @Test
  void limitingKeepsTheDirectionAndLeavesShortVectorsAlone() {
    for (int trial = 0; trial < TRIALS; trial++) {
      Vec3 vector = direction();
      float limit = random.nextFloat(0.1f, 2);
      Vec3 limited = vector.limitedTo(limit);
      assertThat(limited.length()).isCloseTo(Math.min(limit, vector.length()), within(ERROR));
      assertNear(limited.normalized(), vector.normalized());
    }
    assertThat(X.limitedTo(-1)).isEqualTo(Vec3.ZERO);
    assertThat(new Vec2(1, 0).limitedTo(-1)).isEqualTo(Vec2.ZERO);
  }

  @Test
  void movingTowardGoesStraightAndEndsExactlyOnTheTarget() {
    for (int trial = 0; trial < TRIALS; trial++) {
      Vec3 from = vector();
      Vec3 target = vector();
      float reach = random.nextFloat(0.1f, 2);
      Vec3 moved = from.movedToward(target, reach);
      assertNear(moved, from.plus(target.minus(from).limitedTo(reach)));
      for (int step = 0; step < 35; step++) {
        moved = moved.movedToward(target, reach);
      }
      assertThat(moved).isEqualTo(target);
    }
    assertThat(X.movedToward(Y, -1)).isEqualTo(X);
    assertThat(X.movedToward(X, -1)).isEqualTo(X);
    Vec3 far = X.times(Float.MAX_VALUE);
    assertThat(far.movedToward(far.times(-1), Float.MAX_VALUE).length()).isZero();
  }

  @Test
  void projectionsSplitAVectorAndAReflectionReversesOnePart() {
    for (int trial = 0; trial < TRIALS; trial++) {
      Vec3 vector = vector();
      Vec3 normal = direction();
      Vec3 along = vector.projectedOn(normal);
      Vec3 across = vector.projectedOnPlane(normal);
      assertNear(along.cross(normal.normalized()), Vec3.ZERO);
      assertThat(across.dot(normal.normalized())).isCloseTo(0, within(ERROR));
      assertNear(along.plus(across), vector);
      assertNear(vector.reflected(normal), across.minus(along));
    }
  }

  @Test
  void theTwoVectorTypesAgreeInThePlane() {
    for (int trial = 0; trial < TRIALS; trial++) {
      Vec3 a = vector().withZ(0);
      Vec3 b = direction().withZ(0);
      Vec2 flatA = new Vec2(a.x(), a.y());
      Vec2 flatB = new Vec2(b.x(), b.y());
      float amount = random.nextFloat(-1, 4);
      assertNear(flatA.limitedTo(amount), a.limitedTo(amount));
      assertNear(flatA.movedToward(flatB, amount), a.movedToward(b, amount));
      assertNear(flatA.projectedOn(flatB), a.projectedOn(b));
      assertNear(flatA.projectedOnPlane(flatB), a.projectedOnPlane(b));
      assertNear(flatA.reflected(flatB), a.reflected(b));
      assertNear(flatA.rotated(amount), a.rotated(Z, amount));
      assertThat(flatA.angleTo(flatB)).isEqualTo(a.angleTo(b));
      assertThat(flatA.angleTo(flatA.rotated(amount % 3)))
          .isCloseTo(Math.abs(amount % 3), within(ERROR));
    }
  }

  @Test
  void theRotationBetweenDirectionsIsTheShortestEvenWhenTheyAreOpposite() {
    for (int trial = 0; trial < TRIALS; trial++) {
      Vec3 from = trial < 3 ? List.of(X, Y, Z).get(trial) : direction();
      for (Vec3 to : List.of(direction(), from, from.times(-1), from.times(-0.7f))) {
        Quat turn = Quat.between(from, to);
        assertNear(turn.rotate(from.normalized()), to.normalized());
        assertThat(turn.angleTo(Quat.IDENTITY)).isCloseTo(from.angleTo(to), within(ERROR));
      }
    }
    assertNear(Quat.between(X, X.times(-1)).rotate(Y), Y);
  }

  @Test
  void facingPointsForwardAndStaysUpright() {
    for (int trial = 0; trial < TRIALS; trial++) {
      Vec3 forward = trial == 0 ? Z.times(-1) : direction();
      Vec3 up = vector();
      Quat facing = Quat.facing(forward, up);
      assertNear(facing.rotate(Z), forward.normalized());
      assertNear(facing.rotate(Y), up.projectedOnPlane(forward).normalized());
      assertNear(Quat.facing(forward, forward).rotate(Z), forward.normalized());
    }
  }

  @Test
  void turningTowardKeepsToItsPaceAndEndsExactlyOnTheTarget() {
    for (int trial = 0; trial < TRIALS; trial++) {
      Quat from = Quat.fromAxisAngle(vector(), random.nextFloat(6));
      Quat target = Quat.fromAxisAngle(vector(), random.nextFloat(6));
      Quat turned = from.turnedToward(target, 0.5f);
      assertThat(turned.angleTo(target))
          .isCloseTo(Math.max(0, from.angleTo(target) - 0.5f), within(ERROR));
      assertThat(from.turnedToward(target, 4)).isEqualTo(target);
      assertThat(from.turnedToward(target, -1).angleTo(from)).isLessThan(ERROR);
    }
  }

  @Test
  void zeroVectorsChangeNothing() {
    Vec3 vector = new Vec3(-1, -2, -3);
    assertThat(
            List.of(
                vector.projectedOnPlane(Vec3.ZERO),
                vector.reflected(Vec3.ZERO),
                vector.rotated(Vec3.ZERO, 1)))
        .containsOnly(vector);
    assertThat(
            List.of(
                vector.projectedOn(Vec3.ZERO),
                Vec3.ZERO.limitedTo(1),
                Vec3.ZERO.movedToward(Vec3.ZERO, 0)))
        .containsOnly(Vec3.ZERO);
    assertThat(vector.angleTo(Vec3.ZERO)).isZero();
    Vec2 flat = new Vec2(-1, -2);
    assertThat(List.of(flat.projectedOnPlane(Vec2.ZERO), flat.reflected(Vec2.ZERO)))
        .containsOnly(flat);
    assertThat(List.of(flat.projectedOn(Vec2.ZERO), Vec2.ZERO.movedToward(Vec2.ZERO, 0)))
        .containsOnly(Vec2.ZERO);
    assertThat(flat.angleTo(Vec2.ZERO)).isZero();
    assertThat(
            List.of(
                Quat.between(vector, Vec3.ZERO),
                Quat.between(Vec3.ZERO, vector),
                Quat.facing(Vec3.ZERO, Y)))
        .allSatisfy(turn -> assertThat(turn.rotate(vector)).isEqualTo(vector));
  }

  /** Players' machines must agree on these bits, so a change of the number breaks their games. */
  @Test
  void theResultsAreTheSameBitsOnEveryJvm() {
    int hash = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      Vec3 a = vector();
      Vec3 b = vector();
      Vec2 flatA = new Vec2(a.x(), a.y());
      Vec2 flatB = new Vec2(b.x(), b.y());
      Vec2 flat =
          flatA
              .movedToward(flatB, 0.3f)
              .reflected(flatB)
              .rotated(flatA.angleTo(flatB))
              .projectedOnPlane(flatA)
              .limitedTo(0.5f);
      Vec3 deep =
          a.movedToward(b, 0.3f)
              .reflected(b)
              .rotated(a, a.angleTo(b))
              .projectedOnPlane(a)
              .limitedTo(0.5f);
      Quat turn = Quat.between(a, b).turnedToward(Quat.facing(a, b), 0.3f);
      for (float value :
          new float[] {
            flat.x(), flat.y(), deep.x(), deep.y(), deep.z(), turn.x(), turn.y(), turn.z(), turn.w()
          }) {
        hash = 31 * hash + Float.floatToIntBits(value);
      }
    }
    assertThat(hash).isEqualTo(-541600115);
  }

  private Vec3 vector() {
    return new Vec3(
        2 * random.nextFloat() - 1, 2 * random.nextFloat() - 1, 2 * random.nextFloat() - 1);
  }

  /**
   * Returns a vector of any size, including those whose square overflows or vanishes in a float.
   */
  private Vec3 direction() {
    return vector().times(Math.scalb(1f, random.nextBoolean() ? 0 : random.nextInt(-100, 100)));
  }

  private static void assertNear(Vec2 actual, Vec3 expected) {
    assertNear(new Vec3(actual.x(), actual.y(), 0), expected);
  }

  private static void assertNear(Vec3 actual, Vec3 expected) {
    assertThat(actual.distance(expected)).as("%s from %s", actual, expected).isLessThan(ERROR);
  }
}
