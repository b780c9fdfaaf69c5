package dev.netcode.arena.rules;

import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.field.Radians;
import dev.netcode.field.RidesOn;
import dev.netcode.math.Vec2;

/** A player in the arena. A dead one stays, unseen, until it respawns. */
public record Fighter(
    @Position @Quantized(step = 0.01) Vec2 position,
    @OwnerOnly Vec2 velocity,
    @Radians float aim,
    @RidesOn EntityId platform,
    boolean dashing,
    int health,
    @OwnerOnly Gear gear,
    Profile profile) {
  public static final float RADIUS = 0.45f;
  public static final int FULL_HEALTH = 100;

  static Fighter fresh(Vec2 position, Profile profile) {
    Gear gear = new Gear(3, 0, 0);
    return new Fighter(position, Vec2.ZERO, 0, EntityId.NONE, false, FULL_HEALTH, gear, profile);
  }

  public boolean isAlive() {
    return health > 0;
  }

  Fighter withHealth(int value) {
    return new Fighter(position, velocity, aim, platform, dashing, value, gear, profile);
  }

  Fighter with(Gear value) {
    return new Fighter(position, velocity, aim, platform, dashing, health, value, profile);
  }

  Fighter with(Profile value) {
    return new Fighter(position, velocity, aim, platform, dashing, health, gear, value);
  }

  /**
   * What only the owner needs to know.
   *
   * @param reloadTicks until either weapon can fire or, for the dead, until they respawn
   * @param dashTicks until the next dash
   */
  public record Gear(int rockets, int reloadTicks, int dashTicks) {
    public static final int MAX_ROCKETS = 6;
    public static final int DASH_COOLDOWN_TICKS = 70;
  }

  /** What outlasts a death. No two fighters have the same seat, so it can pick a colour. */
  public record Profile(@MaxLength(MAX_NAME_LENGTH) String name, int seat, int kills, int deaths) {
    public static final int MAX_NAME_LENGTH = 12;

    Profile plus(int moreKills, int moreDeaths) {
      return new Profile(name, seat, kills + moreKills, deaths + moreDeaths);
    }
  }
}
