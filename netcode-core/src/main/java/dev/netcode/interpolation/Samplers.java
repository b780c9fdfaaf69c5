package dev.netcode.interpolation;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Kind;
import org.jspecify.annotations.Nullable;

/** An endpoint's sampler and platform motion for each kind, made when first needed. */
public final class Samplers {
  private final int tickRate;
  private final @Nullable Sampler[] samplers;
  private final @Nullable PlatformMotion[] motions;

  public Samplers(Catalog<?> catalog) {
    tickRate = catalog.tickRate();
    samplers = new Sampler[catalog.kinds().size()];
    motions = new PlatformMotion[samplers.length];
  }

  public Sampler of(Kind<?> kind) {
    Sampler sampler = samplers[kind.index()];
    if (sampler == null) {
      sampler = new Sampler(kind.schema(), tickRate);
      samplers[kind.index()] = sampler;
    }
    return sampler;
  }

  public PlatformMotion motionOf(Kind<?> platform) {
    PlatformMotion motion = motions[platform.index()];
    if (motion == null) {
      motion = new PlatformMotion(platform.schema());
      motions[platform.index()] = motion;
    }
    return motion;
  }
}
