package dev.netcode.client;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.history.SampleRing;
import dev.netcode.interpolation.Pose;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.replication.ReceivedEntity;
import dev.netcode.replication.ReceivedSamples;
import dev.netcode.simulation.FaultReporter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@link EntityView} of one entity. It is predicted while it has a {@link PredictedBody},
 * delayed while it has only a {@link ReceivedEntity}, and departed once it has neither. Only the
 * {@link Scene} moves it between those.
 */
final class ClientEntity<S> implements EntityView<S>, FaultReporter.Subject {
  final EntityKind<S> kind;
  private final Scene scene;
  private EntityId id;
  private @Nullable PredictedBody<S> body;
  private @Nullable ReceivedEntity<S> remote;
  private @Nullable ReceivedSamples remoteSamples;
  private @Nullable AuthoritativeHistory<S> authoritativeHistory;
  private @Nullable EntityPresenter presenter;
  // A presenter remembers the errors that are fading, so the testkit uses one of its own.
  @Nullable EntityPresenter inspectedPresenter;
  private @Nullable Departed<S> departed;
  private S rendered;
  // The pose of that record, which is reused for as long as the pose stays the same.
  private @Nullable Pose renderedPose;

  ClientEntity(Scene scene, EntityKind<S> kind, EntityId id, S state) {
    this.scene = scene;
    this.kind = kind;
    this.id = id;
    rendered = state;
  }

  @Nullable PredictedBody<S> body() {
    return body;
  }

  @Nullable ReceivedEntity<S> remote() {
    return remote;
  }

  Departure departure() {
    return Objects.requireNonNull(departed).why();
  }

  void rename(EntityId confirmed) {
    id = confirmed;
  }

  void predictFrom(@Nullable PredictedBody<S> newBody) {
    body = newBody;
  }

  void follow(ReceivedEntity<S> newRemote) {
    if (remote != newRemote) {
      remote = newRemote;
      remoteSamples = null;
    }
  }

  /** Freezes it as it is now, and lets go of its history, since the game may keep it for ever. */
  void depart(Departure why) {
    rendered = rendered();
    departed =
        new Departed<>(
            why, simulated(), authoritative(), knownPlayerId(), isControlled(), isPredicted());
    body = null;
    remote = null;
    remoteSamples = null;
    authoritativeHistory = null;
    presenter = null;
    inspectedPresenter = null;
  }

  /** Keeps the server's newest state of a predicted entity, for the sake of delayed riders. */
  void keepAuthoritativeState() {
    if (body != null && body.authoritativeTick() != Long.MIN_VALUE) {
      authoritativeHistory =
          authoritativeHistory == null ? scene.newAuthoritativeHistory(kind) : authoritativeHistory;
      authoritativeHistory.add(body);
    }
  }

  /** Returns the samples received since it last came into view as a delayed entity, or null. */
  @Nullable ReceivedSamples remoteSamples() {
    if (remote != null && remoteSamples == null) {
      remoteSamples = scene.samplesOf(remote);
    }
    return remoteSamples;
  }

  /** Returns the samples that say where it is at the view time, or null if there are none yet. */
  @Nullable ReceivedSamples delayedSamples() {
    ReceivedSamples received = remoteSamples();
    if (authoritativeHistory == null || received == null) {
      return authoritativeHistory == null ? received : authoritativeHistory.samples;
    }
    // For a moment after a change of timeline, the view time has yet to reach the newer of the two.
    ReceivedSamples newer = body != null ? authoritativeHistory.samples : received;
    ReceivedSamples older = body != null ? received : authoritativeHistory.samples;
    return newer.floor(scene.frame.viewTick) >= 0 ? newer : older;
  }

  EntityPresenter presenter() {
    presenter = presenter == null ? new EntityPresenter(this, scene, false) : presenter;
    return presenter;
  }

  EntityPresenter presenter(boolean inspected) {
    if (!inspected) {
      return presenter();
    }
    inspectedPresenter =
        inspectedPresenter == null ? new EntityPresenter(this, scene, true) : inspectedPresenter;
    return inspectedPresenter;
  }

  @Override
  public EntityId id() {
    return id;
  }

  @Override
  public S rendered() {
    scene.guard.checkThread();
    if (departed != null) {
      return rendered;
    }
    if (!(body != null ? scene.frame.predicting : scene.frame.interpolating)) {
      return authoritative();
    }
    Pose pose = presenter().render();
    if (renderedPose == null || !pose.isSameState(renderedPose)) {
      renderedPose = renderedPose == null ? new Pose(kind.schema()) : renderedPose;
      renderedPose.set(pose);
      try {
        rendered = pose.toState(kind.schema());
      } catch (MalformedException refusedByItsConstructor) {
        scene.undrawable(this, refusedByItsConstructor);
      }
    }
    return rendered;
  }

  @Override
  public S simulated() {
    scene.guard.checkThread();
    return departed != null ? departed.simulated() : body != null ? body.state() : overlaid();
  }

  @Override
  public S authoritative() {
    scene.guard.checkThread();
    return departed != null
        ? departed.authoritative()
        : body != null ? body.authoritative() : newest();
  }

  @Override
  public long playerId() {
    scene.guard.checkThread();
    if (!kind.showsPlayer()) {
      throw new IllegalStateException(
          String.format(
              "Clients are not told which player a %1$s belongs to. Add .showPlayer(%1$s.class) to the Game builder.",
              kind.name()));
    }
    return departed != null ? departed.playerId() : knownPlayerId();
  }

  @Override
  public boolean isControlled() {
    return departed != null ? departed.controlled() : body != null && body.isControlled();
  }

  @Override
  public boolean isPredicted() {
    return departed != null ? departed.predicted() : body != null;
  }

  @Override
  public boolean isPresent() {
    return departed == null;
  }

  @Override
  public EntityId entity() {
    return id;
  }

  @Override
  public String toString() {
    return kind.name() + " " + id.value();
  }

  private long knownPlayerId() {
    if (body != null) {
      return body.playerId(scene.playerId);
    }
    SampleRing samples = Objects.requireNonNull(remote).samples();
    int index = samples.floor((long) Math.floor(scene.frame.viewTick / scene.ticksPerSnapshot()));
    return remote.wireLayout().playerId(samples.rows(), samples.offset(Math.max(0, index)));
  }

  private S overlaid() {
    Overlay<?> overlay = scene.overlays.of(remote);
    return overlay == null ? newest() : kind.schema().type().cast(overlay.body.state());
  }

  private S newest() {
    try {
      return Objects.requireNonNull(remote).newest();
    } catch (MalformedException refusedByItsConstructor) {
      return rendered;
    }
  }

  private record Departed<S>(
      Departure why,
      S simulated,
      S authoritative,
      long playerId,
      boolean controlled,
      boolean predicted) {}
}
