package dev.netcode.arena.rules;

import dev.netcode.field.Axis;
import dev.netcode.field.Press;
import dev.netcode.field.Radians;
import dev.netcode.math.Vec2;

/** What a player does in one frame. The gun fires for as long as it is held. */
public record Controls(
    @Axis Vec2 move, @Radians float aim, boolean gun, @Press boolean rocket, @Press boolean dash) {}
