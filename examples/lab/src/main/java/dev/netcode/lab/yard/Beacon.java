package dev.netcode.lab.yard;

import dev.netcode.field.Position;
import dev.netcode.math.Vec3;

/** It teleports between two sites, and must never be drawn or rewound to anywhere else. */
record Beacon(@Position Vec3 position) {
  static final Beacon FIRST = new Beacon(new Vec3(2, 0, 0));

  Beacon atOtherSite() {
    return new Beacon(position.withX(-position.x()));
  }

  boolean isAtASite() {
    return Math.abs(position.x()) == FIRST.position.x();
  }
}
