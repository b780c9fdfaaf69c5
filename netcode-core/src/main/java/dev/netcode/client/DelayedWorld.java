package dev.netcode.client;

import dev.netcode.catalog.EntityKind;
import dev.netcode.game.Entity;
import dev.netcode.history.TickRing;
import dev.netcode.input.ViewClaim;
import dev.netcode.prediction.DelayedEntities;
import dev.netcode.replication.ReceivedEntityTable;
import dev.netcode.simulation.Body;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Connects prediction with the entities that a client draws delayed. */
final class DelayedWorld implements DelayedEntities {
  private final Scene scene;
  private final ReceivedEntityTable remotes;
  private final int ticksPerSnapshot;
  private final TickRing<ViewClaim> claims;
  // The ring's claims, which are reused.
  private final ViewClaim[] pool;

  DelayedWorld(Scene scene, ReceivedEntityTable remotes, int ticksPerSnapshot, int historyTicks) {
    this.scene = scene;
    this.remotes = remotes;
    this.ticksPerSnapshot = ticksPerSnapshot;
    claims = new TickRing<>(historyTicks);
    pool = new ViewClaim[historyTicks];
    Arrays.setAll(pool, unused -> new ViewClaim());
  }

  /** Returns the claim to fill in for the input of a tick that is about to be predicted. */
  ViewClaim claimOf(long tick) {
    ViewClaim claim = pool[(int) Math.floorMod(tick, (long) pool.length)];
    claims.put(tick, claim);
    return claim;
  }

  @Override
  public <S> void changed(Body<S> body, S state, boolean teleported, long tick, long press) {
    scene.overlays.change((DelayedBody<S>) body, state, teleported, tick, press);
  }

  @Override
  public void removed(Body<?> body, long tick, long press) {
    scene.overlays.remove((DelayedBody<?>) body, tick, press);
  }

  @Override
  public void undoAfter(long tick) {
    scene.overlays.undoAfter(tick);
  }

  @Override
  public <S> @Nullable List<Entity<S>> seen(EntityKind<S> kind, long tick) {
    ViewClaim claim = claims.get(tick);
    return claim == null || Double.isNaN(claim.viewTick)
        ? null
        : new SeenFrame(scene, remotes, claim, ticksPerSnapshot).entities(kind);
  }
}
