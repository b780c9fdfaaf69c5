package dev.netcode.lab.yard;

import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.EntityId;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.math.Vec2;

/** The input. Each press of a seat has an aim of its own, which so serves as its serial number. */
record Move(
    @Axis Vec2 stick,
    @Quantized(step = 0.25, min = 0, max = 1) float throttle,
    boolean sprint,
    @Degrees float aim,
    @Press boolean jump,
    @Press boolean fire,
    EntityId rocket) {
  static final Move NONE = new Move(Vec2.ZERO, 0, false, 0, false, false, EntityId.NONE);
  private static final float DEGREES_PER_SERIAL = 360f / (1 << 15);

  static float aimOf(int serial) {
    return serial * DEGREES_PER_SERIAL;
  }

  int serial() {
    return Math.round(aim / DEGREES_PER_SERIAL);
  }
}
