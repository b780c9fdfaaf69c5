package dev.netcode.carball.rules;

import dev.netcode.field.Axis;

/** What a driver does: forwards and to the left are positive. */
public record Drive(@Axis float throttle, @Axis float steer) {
  public static final Drive IDLE = new Drive(0, 0);
}
