package dev.netcode.benchmarks.game;

import dev.netcode.field.Degrees;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.math.Vec3;

/** A player's state: twelve fields, of which onlookers get the position and the aim. */
public record Runner(
    @Position @Quantized(step = 0.01) Vec3 position,
    @OwnerOnly Vec3 velocity,
    @Degrees float yaw,
    @Degrees float pitch,
    @OwnerOnly float stamina,
    @OwnerOnly int health,
    @OwnerOnly int jumps,
    @OwnerOnly boolean grounded) {

  /** Returns one that stands still. */
  public static Runner at(Vec3 position) {
    return new Runner(position, Vec3.ZERO, 0, 0, 1, 100, 0, true);
  }
}
