package dev.netcode.interpolation;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import org.jspecify.annotations.Nullable;

/** An endpoint's sampler and platform motion for each kind, made when first needed. */
public final class PoseSamplers {
  private final int tickRate;
  private final @Nullable PoseSampler[] samplers;
  private final @Nullable PlatformMotion[] motions;

  public PoseSamplers(Catalog<?> catalog) {
    tickRate = catalog.tickRate();
    samplers = new PoseSampler[catalog.kinds().size()];
    motions = new PlatformMotion[samplers.length];
  }

  public PoseSampler of(EntityKind<?> kind) {
    PoseSampler sampler = samplers[kind.index()];
    if (sampler == null) {
      sampler = new PoseSampler(kind.schema(), tickRate);
      samplers[kind.index()] = sampler;
    }
    return sampler;
  }

  public PlatformMotion motionOf(EntityKind<?> platform) {
    PlatformMotion motion = motions[platform.index()];
    if (motion == null) {
      motion = new PlatformMotion(platform.schema(), tickRate);
      motions[platform.index()] = motion;
    }
    return motion;
  }
}
