package dev.netcode.interpolation;

import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.schema.Schema;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Draws again a frame that a client has drawn, with each rider on its platform. The server does
 * that from its record of what it sent, and the client from what it received.
 *
 * @param <E> an entity in that frame
 */
public abstract class PastFrame<E> {
  // The most platforms that stand on one another. It also ends a circle of them.
  private static final int MAX_STACKED_PLATFORMS = 4;
  // How many stretches of a rider's past show how its platform turns.
  private static final int OBSERVATIONS = 3;

  protected final PoseSamplers samplers;
  protected final double viewTick;

  protected PastFrame(PoseSamplers samplers, double viewTick) {
    this.samplers = samplers;
    this.viewTick = viewTick;
  }

  protected abstract EntityKind<?> kindOf(E entity);

  /** Returns the moment at which an entity was drawn: the view time, unless it was predicted. */
  protected abstract double momentOf(E entity);

  /** Fills in an entity's pose at a moment, and says whether it had appeared by then. */
  protected abstract boolean sample(E entity, double tick, Pose pose);

  protected abstract @Nullable E findDrawn(long id);

  /** Fills in a pose as it was on screen, and says whether the entity had appeared. */
  protected final boolean draw(E entity, Pose pose) {
    return draw(entity, pose, 0);
  }

  private boolean draw(E entity, Pose pose, int depth) {
    if (!sample(entity, momentOf(entity), pose)) {
      return false;
    }
    Schema<?> schema = kindOf(entity).schema();
    long platformId = schema.geometry().platform(pose.lanes);
    E platform = platformId == 0 || depth == MAX_STACKED_PLATFORMS ? null : findDrawn(platformId);
    if (platform == null || !kindOf(platform).schema().hasPosition()) {
      return true;
    }
    Pose underRider = new Pose(kindOf(platform).schema());
    Pose onScreen = new Pose(kindOf(platform).schema());
    if (sample(platform, momentOf(entity), underRider)
        && draw(platform, onScreen, depth + 1)
        && !Arrays.equals(underRider.lanes, onScreen.lanes)) {
      PlatformMotion motion = samplers.motionOf(kindOf(platform));
      for (int stretch = 0; stretch < OBSERVATIONS; stretch++) {
        motion.observe(
            schema,
            platformId,
            (tick, past) -> sample(entity, tick, past),
            (tick, past) -> sample(platform, tick, past),
            viewTick - stretch * motion.observationTicks());
      }
      double[] offset = new double[schema.errorSize()];

      schema
          .geometry()
          .setOffset(
              offset,
              motion.displacement(schema.geometry(), pose.lanes, underRider.lanes, onScreen.lanes));
      schema.applyError(pose.lanes, offset);
    }
    return true;
  }

  /** An entity as it was drawn. */
  public record Seen<S>(EntityId id, S state) implements Entity<S> {}
}
