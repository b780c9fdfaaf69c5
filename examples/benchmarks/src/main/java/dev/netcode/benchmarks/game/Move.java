package dev.netcode.benchmarks.game;

import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.Press;

/** A player's input. */
public record Move(
    @Axis float forward,
    @Axis float strafe,
    @Degrees float yaw,
    @Degrees float pitch,
    @Press boolean jump,
    boolean sprint) {}
