package dev.netcode.golden;

import dev.netcode.field.Degrees;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Quantized;
import dev.netcode.field.Radians;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A case for each type of field. Each travels as a message, and inside a state. */
sealed interface Sample {
  record Flag(boolean value) implements Sample {}

  record Integers(byte tiny, short small, int usual, long large, char letter) implements Sample {}

  record Fractions(float single, double twice) implements Sample {}

  record Rounded(
      @Quantized(step = 0.5) float tie,
      @Quantized(step = 0.001, min = -4, max = 4) double ranged,
      @Quantized(step = 5, min = 0, max = 100) int coarse)
      implements Sample {}

  record Angles(@Degrees float yaw, @Radians(bits = 9) double pitch) implements Sample {}

  record Vectors(Vec2 flat, @Quantized(step = 0.01) Vec3 deep) implements Sample {}

  record Rotations(Quat exact, @Quantized(step = 0.002) Quat rounded) implements Sample {}

  record Identifiers(EntityId entity, UUID account) implements Sample {}

  record Text(@MaxLength(40) String value) implements Sample {}

  record Lists(
      @MaxLength(4) List<Float> numbers, @MaxLength(value = 3, each = 8) List<String> words)
      implements Sample {}

  record Sorted(
      @MaxLength(value = 4, each = 8) Set<String> set, @MaxLength(3) Map<Suit, Integer> map)
      implements Sample {}

  record Maybe(Optional<Vec2> present, Optional<Flag> absent) implements Sample {}

  record Empty() implements Sample {}

  /** One constant has a body, and so a class of its own. */
  enum Suit implements Sample {
    CLUBS,
    HEARTS {
      @Override
      public String toString() {
        return "red";
      }
    },
    SPADES
  }

  /** Returns values of every case, with ties and limits among them. */
  static List<Sample> all() {
    return List.of(
        new Flag(true),
        new Integers((byte) -128, (short) -300, Integer.MIN_VALUE, Long.MAX_VALUE, '\uffff'),
        new Fractions(-0f, Double.MIN_VALUE),
        new Fractions(Float.MAX_VALUE, -1e-300),
        new Rounded(1.25f, -3.9995, 52),
        new Rounded(-0.25f, 9, 100),
        new Rounded(0x1p60f, 0.0005, 0),
        new Angles(-7200.1f, 1e6),
        new Vectors(new Vec2(0.1f, -7), new Vec3(0.005f, -1234.565f, 3e6f)),
        new Rotations(
            Quat.fromAxisAngle(new Vec3(1, 2, 3), 2.5f), Quat.fromAxisAngle(new Vec3(0, -1, 1), 4)),
        new Identifiers(new EntityId(1), new UUID(-2, 0x0123456789abcdefL)),
        new Text("na\u00efve \u4e16\u754c \ud83d\ude00"),
        new Lists(List.of(1.5f, -2f), List.of("", "two")),
        new Sorted(Set.of("pear", "Apple", "\u00e9"), Map.of(Suit.SPADES, -1, Suit.HEARTS, 7)),
        new Maybe(Optional.of(new Vec2(1, 2)), Optional.empty()),
        new Empty(),
        Suit.HEARTS,
        Suit.SPADES);
  }
}
