package dev.netcode.client;

import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.history.IdTable;
import dev.netcode.input.ViewClaim;
import dev.netcode.interpolation.PastFrame;
import dev.netcode.interpolation.Pose;
import dev.netcode.interpolation.PoseSampler;
import dev.netcode.interpolation.Samples;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.replication.ReceivedEntity;
import dev.netcode.replication.ReceivedEntityTable;
import dev.netcode.replication.ReceivedSamples;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The frame that was on screen when the player made an input, worked out from that input's view
 * claim. The server has only the claim, so using nothing else gives the same poses as it gets.
 */
final class SeenFrame extends PastFrame<SeenFrame.Drawn> {
  private final Scene scene;
  private final double predictedTick;
  private final long heldThroughTick;
  private final IdTable<PredictedBody<?>> formerlyNearby;
  private final IdTable<ReceivedEntity<?>> delayedById = new IdTable<>();

  SeenFrame(Scene scene, ReceivedEntityTable remotes, ViewClaim claim, int ticksPerSnapshot) {
    super(scene.samplers, claim.viewTick);
    this.scene = scene;
    predictedTick = claim.predictedTick;
    formerlyNearby =
        Double.isNaN(predictedTick) ? new IdTable<>() : scene.formerlyNearby.drawnAt(newestTick());
    heldThroughTick =
        ((long) Math.floor(viewTick / ticksPerSnapshot) + 1 + claim.heldSnapshot)
            * ticksPerSnapshot;
    for (ReceivedEntity<?> remote : remotes.all()) {
      long firstTick = remote.firstSnapshot() * ticksPerSnapshot;
      if (remote.isAnnounced()
          && !remote.wireLayout().isPredicted()
          && firstTick <= heldThroughTick
          && (double) firstTick <= viewTick) {
        // They come in order of handle. An entity's newest replica takes over even once it has
        // ended, because the despawn of an older one may still be on its way.
        delayedById.put(remote.id(), remote);
        if (viewTick >= (double) remote.goneTick()) {
          delayedById.remove(remote.id(), remote);
        }
      }
    }
  }

  <S> List<Entity<S>> entities(EntityKind<S> kind) {
    IdTable<Entity<S>> seen = new IdTable<>();
    Pose pose = new Pose(kind.schema());
    for (ReceivedEntity<?> remote : delayedById.list()) {
      if (remote.wireLayout().kind() == kind) {
        add(remote.id(), kind, pose, seen);
      }
    }
    for (PredictedBody<?> body : scene.predictions.all()) {
      if (body.kind() == kind && seen.get(body.id().value()) == null) {
        add(body.id().value(), kind, pose, seen);
      }
    }
    for (PredictedBody<?> body : formerlyNearby.list()) {
      if (body.kind() == kind && seen.get(body.id().value()) == null) {
        add(body.id().value(), kind, pose, seen);
      }
    }
    return seen.list();
  }

  private <S> void add(long id, EntityKind<S> kind, Pose pose, IdTable<Entity<S>> seen) {
    Drawn drawn = findDrawn(id);
    PredictedBody<?> body = drawn == null ? null : drawn.body();
    if (body != null && isTakenAsItIs(body)) {
      seen.put(id, new Seen<>(body.id(), kind.schema().type().cast(body.state())));
    } else if (drawn != null && draw(drawn, pose)) {
      seen.put(id, new Seen<>(new EntityId(id), pose.toState(kind.schema())));
    }
  }

  @Override
  protected @Nullable Drawn findDrawn(long id) {
    PredictedBody<?> body = scene.predictions.find(id);
    if (body != null && wasDrawnPredicted(body)) {
      return new Drawn(body.kind(), body, null);
    }
    PredictedBody<?> former = formerlyNearby.get(id);
    if (former != null && !wasRemovedByThen(id)) {
      return new Drawn(former.kind(), former, null);
    }
    ReceivedEntity<?> remote = delayedById.get(id);
    return remote == null
        ? null
        : new Drawn(remote.wireLayout().kind(), null, scene.samplesOf(remote));
  }

  @Override
  protected EntityKind<?> kindOf(Drawn entity) {
    return entity.kind();
  }

  @Override
  protected double momentOf(Drawn entity) {
    return entity.body() == null
        ? viewTick
        : Double.isNaN(predictedTick) ? (double) scene.frame.simulatedTick : predictedTick;
  }

  @Override
  protected boolean sample(Drawn entity, double tick, Pose pose) {
    PoseSampler sampler = samplers.of(entity.kind());
    if (entity.body() != null) {
      long earlier = (long) Math.floor(tick);
      Samples pair = entity.body().statesFrom(earlier);
      sampler.sample(
          pair != null ? pair : entity.body().samplesAt(earlier), tick - (double) earlier, pose);
      return true;
    }
    ReceivedSamples samples = Objects.requireNonNull(entity.samples());
    if (tick > viewTick) {
      sampler.forecast(samples, heldThroughTick, tick, pose);
    } else {
      sampler.sampleHeld(samples, heldThroughTick, tick, pose);
    }
    return samples.floor(tick) >= 0;
  }

  private boolean isTakenAsItIs(PredictedBody<?> body) {
    return body.isControlled() || Double.isNaN(predictedTick);
  }

  private boolean wasDrawnPredicted(PredictedBody<?> body) {
    if (isTakenAsItIs(body)) {
      return body.isLive() && !body.isNearby();
    }
    return body.stateAt(newestTick()) != null
        && (!body.isNearby() || body.firstShownTick() <= newestTick());
  }

  private boolean wasRemovedByThen(long id) {
    ReceivedEntity<?> remote = scene.router.latest(id);
    return remote != null && remote.wasRemoved() && remote.goneTick() <= newestTick();
  }

  private long newestTick() {
    return (long) Math.floor(predictedTick) + 1;
  }

  /** An entity in the frame, which has a body if it was predicted and samples if it was delayed. */
  record Drawn(
      EntityKind<?> kind, @Nullable PredictedBody<?> body, @Nullable ReceivedSamples samples) {}
}
