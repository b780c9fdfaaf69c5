package dev.netcode.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class MathTest {
  private static final Vec3 UP = new Vec3(0, 0, 1);

  @Test
  void vectorsOfSpaceDoArithmetic() {
    Vec3 vector = new Vec3(2, 3, 6);
    assertThat(vector.plus(UP).minus(new Vec3(1, 0, 0)).times(2)).isEqualTo(new Vec3(2, 6, 14));
    assertThat(vector.cross(new Vec3(1, 5, 7))).isEqualTo(new Vec3(-9, -8, 7));
    assertThat(vector.length()).isEqualTo(7);
    assertThat(vector.distanceSquared(UP)).isEqualTo(38);
    assertThat(vector.lerp(UP, 0.5f)).isEqualTo(new Vec3(1, 1.5f, 3.5f));
    assertThat(vector.withX(7).withY(8).withZ(9)).isEqualTo(new Vec3(7, 8, 9));
  }

  @Test
  void vectorsOfThePlaneDoArithmetic() {
    Vec2 vector = new Vec2(3, 4);
    assertThat(vector.distance(Vec2.ZERO)).isEqualTo(5);
    assertThat(vector.distanceSquared(new Vec2(1, 1))).isEqualTo(13);
    assertThat(vector.cross(new Vec2(1, 2))).isEqualTo(2);
    assertThat(vector.lerp(vector.withX(5).withY(8), 0.5f)).isEqualTo(new Vec2(4, 6));
  }

  @Test
  void vectorsOfThePlaneTurnIntoAnglesAndShorten() {
    assertThat(Vec2.ofRadians((float) Math.PI / 2).distance(new Vec2(0, 1))).isLessThan(1e-6f);
    assertThat(Vec2.ofRadians(-2).times(3).radians()).isCloseTo(-2, within(1e-6f));
    assertThat(new Vec2(0, -4).limitedTo(2)).isEqualTo(new Vec2(0, -2));
    assertThat(new Vec2(3, 4).limitedTo(6)).isEqualTo(new Vec2(3, 4));
  }

  @Test
  void normalizingSurvivesZeroAndExtremes() {
    assertThat(Vec3.ZERO.normalized()).isEqualTo(Vec3.ZERO);
    assertThat(Vec2.ZERO.normalized()).isEqualTo(Vec2.ZERO);
    assertThat(UP.times(Float.MIN_VALUE).normalized()).isEqualTo(UP);
    assertThat(new Vec2(Float.MAX_VALUE, 0).normalized()).isEqualTo(new Vec2(1, 0));
    assertThat(new Quat(0, 0, 0, 0).normalized()).isEqualTo(Quat.IDENTITY);
    assertThat(Quat.fromAxisAngle(Vec3.ZERO, 1)).isEqualTo(Quat.IDENTITY);
  }

  @Test
  void rotationsAreRightHandedAndComposeRightToLeft() {
    Quat quarter = Quat.fromAxisAngle(UP, (float) Math.PI / 2);
    assertThat(quarter.rotate(new Vec3(1, 0, 0)).distance(new Vec3(0, 1, 0))).isLessThan(1e-6f);
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      Quat first = Quat.fromAxisAngle(vector(random), random.nextFloat(6));
      Quat second = Quat.fromAxisAngle(vector(random), random.nextFloat(6));
      Vec3 point = vector(random);
      assertThat(second.multiply(first).rotate(point).distance(second.rotate(first.rotate(point))))
          .isLessThan(1e-5f);
    }
  }

  @Test
  void slerpTakesTheShortArcAtAnEvenPace() {
    Quat quarterWay = Quat.fromAxisAngle(UP, 3).slerp(Quat.fromAxisAngle(UP, -3), 0.25f);
    float expected = (float) (3 + (2 * Math.PI - 6) / 4);
    assertThat(quarterWay.angleTo(Quat.fromAxisAngle(UP, expected))).isLessThan(1e-6f);
    assertThat(Quat.IDENTITY.angleTo(Quat.fromAxisAngle(UP, 1e-5f)))
        .isCloseTo(1e-5f, within(1e-9f));
  }

  private static Vec3 vector(Random random) {
    return new Vec3(random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1));
  }
}
