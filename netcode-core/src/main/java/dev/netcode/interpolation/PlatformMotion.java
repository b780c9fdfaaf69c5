package dev.netcode.interpolation;

import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import dev.netcode.schema.Geometry;
import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * How one kind of platform carries its riders from one pose to another.
 *
 * <p>A state does not say which of its angles turns the deck, about which axis or in which sense.
 * Each possibility is called a reading, and one of them is that the deck does not turn. This class
 * scores how well each reading has explained the movement of riders, and uses the best.
 */
public final class PlatformMotion {
  // Two poses must be this far apart for rounding not to matter. Riders are drawn off their places
  // until the first such pair, so it is a time and not a number of ticks.
  private static final double OBSERVATION_SECONDS = 0.1;

  // A miss below this share of the readings' differences is only rounding.
  private static final double EXACT_FIT = 0.02;

  private final Schema<?> schema;
  private final Geometry geometry;
  private final List<Geometry.Turn> readings = new ArrayList<>();
  private final double[] misses;
  private final double observationTicks;
  private int best;

  public PlatformMotion(Schema<?> platform, int tickRate) {
    observationTicks = OBSERVATION_SECONDS * tickRate;
    schema = platform;
    geometry = platform.geometry();
    readings.add((from, to) -> Quat.IDENTITY);
    readings.addAll(geometry.possibleTurns());
    misses = new double[readings.size()];
    best = geometry.hasUsualTurn() ? 1 : 0;
  }

  /** Returns the length of the stretch that {@link #observe} learns from. */
  public double observationTicks() {
    return observationTicks;
  }

  /** Returns a number that changes when another reading is taken to be the best. */
  public int reading() {
    return best;
  }

  /** Returns how far a rider is carried as the platform goes from one pose to another. */
  public Vec3 displacement(Geometry riderGeometry, long[] rider, long[] from, long[] to) {
    return displacement(best, geometry.offset(from, riderGeometry, rider), from, to);
  }

  /**
   * Learns from how a rider and its platform moved in the ticks up to a moment, and says whether
   * enough was known of both.
   */
  public boolean observe(
      Schema<?> riderSchema, long platformId, Path rider, Path platform, double tick) {
    if (misses.length == 1) {
      return true;
    }
    Pose riderBefore = new Pose(riderSchema);
    Pose riderAfter = new Pose(riderSchema);
    Pose before = new Pose(schema);
    Pose after = new Pose(schema);
    boolean known =
        rider.at(tick - observationTicks, riderBefore)
            && rider.at(tick, riderAfter)
            && platform.at(tick - observationTicks, before)
            && platform.at(tick, after);
    if (!known
        || riderSchema.geometry().platform(riderBefore.lanes) != platformId
        || riderBefore.teleports != riderAfter.teleports
        || before.teleports != after.teleports) {
      return false;
    }
    Vec3 arm = geometry.offset(before.lanes, riderSchema.geometry(), riderBefore.lanes);
    Vec3 moved = riderSchema.geometry().offset(riderBefore.lanes, riderAfter.lanes);
    Vec3[] carried = new Vec3[misses.length];
    double spread = 0;
    for (int reading = 0; reading < misses.length; reading++) {
      carried[reading] = displacement(reading, arm, before.lanes, after.lanes);
      spread = Math.max(spread, carried[reading].distance(carried[0]));
    }
    for (int reading = 0; reading < misses.length && spread > 0; reading++) {
      // A rider who walks favours the right reading only on average, which the first term adds up.
      // One who stands fits it almost exactly, which the second term rewards far more.
      double miss = carried[reading].distance(moved);
      misses[reading] += miss + spread * StrictMath.log(miss / spread + EXACT_FIT);
    }
    for (int reading = 0; reading < misses.length; reading++) {
      best = misses[reading] < misses[best] ? reading : best;
    }
    return true;
  }

  /** The arm is the offset from the platform's first position to the rider. */
  private Vec3 displacement(int reading, Vec3 arm, long[] from, long[] to) {
    Vec3 swing = readings.get(reading).between(from, to).rotate(arm).minus(arm);
    return geometry.offset(from, to).plus(swing);
  }

  /** An entity's recent past. */
  public interface Path {
    /** Fills in the pose at a moment, and says whether it is known. */
    boolean at(double tick, Pose pose);
  }
}
