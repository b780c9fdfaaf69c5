package dev.netcode.lab.faults;

import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.Press;

/** A player's intent. A yaw of 0 faces along z, and one of 90 along x. */
record Move(
    @Axis float forward,
    @Axis float strafe,
    @Degrees float yaw,
    @Press boolean jump,
    boolean sprint) {}
