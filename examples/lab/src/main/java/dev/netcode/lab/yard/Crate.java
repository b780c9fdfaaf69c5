package dev.netcode.lab.yard;

import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import java.util.List;
import java.util.SplittableRandom;

/**
 * What only server code changes. All of it follows from two of its numbers, so a client can tell a
 * state that the server never had. It is mostly noise, so that a few fill a datagram.
 */
record Crate(
    int serial,
    int version,
    Team seenBy,
    @Position @Quantized(step = 0.01) Vec3 position,
    @Quantized(step = 0.01) Quat rotation,
    double mass,
    long barcode,
    @Quantized(step = 0.001) double orbit,
    @Quantized(step = 1) long timestamp,
    EntityId sender,
    @MaxLength(6) String label,
    @MaxLength(3) List<Short> contents) {

  static Crate of(int serial, int version) {
    SplittableRandom fixed = new SplittableRandom(serial);
    SplittableRandom noise = new SplittableRandom((long) serial << Integer.SIZE | version);
    float reach = Yard.HALF_WIDTH;

    return new Crate(
        serial,
        version,
        teamOf(serial),
        new Vec3(fixed.nextFloat(-reach, reach), fixed.nextFloat(-reach, reach), noise.nextFloat()),
        Quat.fromAxisAngle(new Vec3(0, 0, 1), version % 7),
        noise.nextDouble(),
        noise.nextLong(),
        6_371_000 * noise.nextDouble(-2, 2),
        1_800_000_000_000L + noise.nextInt(),
        new EntityId(noise.nextInt(100)),
        "é" + noise.nextInt(1 << noise.nextInt(16)),
        List.of((short) noise.nextInt(), (short) version).subList(0, noise.nextInt(3)));
  }

  static Team teamOf(int serial) {
    return serial % 3 == 0 ? Team.of(serial) : Team.ALL;
  }

  /** Says whether the server had this state, give or take rounding. */
  boolean isGenuine() {
    Crate real = of(serial, version);
    return seenBy == real.seenBy
        && position.distance(real.position) < 0.01
        && rotation.angleTo(real.rotation) < 0.02
        && mass == real.mass
        && barcode == real.barcode
        && Math.abs(orbit - real.orbit) < 0.001
        && timestamp == real.timestamp
        && sender.equals(real.sender)
        && label.equals(real.label)
        && contents.equals(real.contents);
  }
}
