package dev.netcode.schema;

import dev.netcode.field.Degrees;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.field.RidesOn;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A state with every kind of field, and helpers for lanes. */
final class SampleRecords {
  enum Stance {
    STAND,
    CROUCH,
    PRONE
  }

  record Body(@Position @Quantized(step = 0.01) Vec3 position, @RidesOn EntityId platform) {}

  record Item(short count, @OwnerOnly float wear, @MaxLength(2) List<Float> charges) {}

  record Everything(
      boolean flag,
      byte tiny,
      short small,
      char letter,
      int count,
      long big,
      @OwnerOnly Vec2 recoil,
      @Degrees float yaw,
      double precise,
      Stance stance,
      Body body,
      Quat exactTurn,
      @Quantized(step = 0.01) Quat turn,
      @MaxLength(4) String name,
      @MaxLength(3) List<Item> items) {}

  static final Schema<Everything> EVERYTHING = Reflected.schema(Everything.class, RecordRole.STATE);

  private SampleRecords() {}

  static Everything everything(Random random) {
    return new Everything(
        random.nextBoolean(),
        (byte) random.nextInt(),
        (short) random.nextInt(),
        (char) random.nextInt(),
        random.nextInt(),
        random.nextLong(),
        new Vec2(random.nextFloat(), -0f),
        random.nextFloat(-900, 900),
        random.nextGaussian(),
        Stance.values()[random.nextInt(3)],
        new Body(new Vec3(random.nextFloat(), -5, 1e6f), new EntityId(random.nextLong())),
        rotation(random),
        rotation(random),
        "aé\ud83d\ude00".substring(0, random.nextInt(5)),
        Stream.generate(
                () ->
                    new Item(
                        (short) random.nextInt(),
                        random.nextFloat(),
                        List.of(1.5f, -2f).subList(0, random.nextInt(3))))
            .limit(random.nextInt(4))
            .toList());
  }

  static Quat rotation(Random random) {
    return new Quat(
            (float) random.nextGaussian(),
            (float) random.nextGaussian(),
            (float) random.nextGaussian(),
            (float) random.nextGaussian())
        .normalized();
  }

  static Quat negated(Quat value) {
    return new Quat(-value.x(), -value.y(), -value.z(), -value.w());
  }

  /** Packs over stale contents, as a reused buffer has. */
  static <R> long[] lanes(Layout<R> layout, R value) {
    long[] lanes = new Random(0).longs(layout.size()).toArray();
    layout.pack(value, lanes, 0);
    return lanes;
  }

  static <R> R through(Layout<R> layout, R value) {
    return layout.unpack(lanes(layout, value), 0);
  }

  /** Returns lanes of all sizes, with the bits of NaN and infinity among them. */
  static long[] arbitraryLanes(int size, Random random) {
    long[] special = {
      0, -1, Long.MIN_VALUE, Long.MAX_VALUE, 0x7F80_0000L, 0x4000_0000L, 0x7FF0L << 48
    };
    long[] lanes = new long[size];
    for (int index = 0; index < size; index++) {
      lanes[index] =
          random.nextInt(3) == 0
              ? special[random.nextInt(special.length)]
              : random.nextLong() >> random.nextInt(64);
    }
    return lanes;
  }
}
