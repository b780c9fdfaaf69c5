package dev.netcode.client;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Kind;
import dev.netcode.field.EntityId;
import dev.netcode.interpolation.Interpolator;
import dev.netcode.math.Vec3;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.replication.Track;
import dev.netcode.simulation.Faults;
import dev.netcode.smoothing.Frame;
import org.jspecify.annotations.Nullable;

/** A view, which draws from a predicted body if it has one and otherwise from a track. */
final class ClientEntity<S> implements EntityView<S>, Faults.Suspect {
  final Kind<S> kind;
  private final Scene scene;
  private final Frame frame;
  EntityId id;
  @Nullable PredictedBody<S> body;
  @Nullable Track<S> track;
  @Nullable Departure departure;
  private @Nullable Interpolator<S> interpolator;
  private @Nullable Rider rider;
  private S rendered;
  private long renderedFrame = -1;
  private @Nullable LastStates<S> last;

  ClientEntity(Scene scene, Kind<S> kind, EntityId id, S state) {
    this.scene = scene;
    this.kind = kind;
    this.id = id;
    frame = scene.frame;
    rendered = state;
  }

  void follow(Track<S> newTrack) {
    if (track != newTrack) {
      track = newTrack;
      interpolator = null;
    }
  }

  /** Freezes it as it is now, and lets go of its history, since the game may keep it for ever. */
  void depart(Departure why) {
    rendered = rendered();
    last = new LastStates<>(simulated(), authoritative(), isControlled(), isPredicted());
    departure = why;
    body = null;
    track = null;
    interpolator = null;
    rider = null;
  }

  @Override
  public EntityId id() {
    return id;
  }

  @Override
  public S rendered() {
    scene.guard.checkThread();
    if (renderedFrame != frame.number && departure == null) {
      // Set first, so that entities that ride on each other cannot recurse.
      renderedFrame = frame.number;
      try {
        rendered = draw();
      } catch (MalformedException refusedByItsConstructor) {
        scene.undrawable(this, refusedByItsConstructor);
      }
    }
    return rendered;
  }

  @Override
  public S simulated() {
    scene.guard.checkThread();
    return last != null ? last.simulated() : body != null ? body.state() : newest();
  }

  @Override
  public S authoritative() {
    scene.guard.checkThread();
    return last != null ? last.authoritative() : body != null ? body.authoritative() : newest();
  }

  @Override
  public boolean isControlled() {
    return last != null ? last.controlled() : body != null && body.isControlled();
  }

  @Override
  public boolean isPredicted() {
    return last != null ? last.predicted() : body != null;
  }

  @Override
  public boolean isPresent() {
    return departure == null;
  }

  @Override
  public EntityId entity() {
    return id;
  }

  @Override
  public String toString() {
    return kind.name() + " " + id.value();
  }

  Vec3 drawnPosition() {
    return kind.schema().position(rendered());
  }

  Vec3 simulatedPosition() {
    return kind.schema().position(simulated());
  }

  /** Returns where it was at the moment at which delayed entities are drawn. */
  Vec3 delayedPosition() {
    return track == null || isControlled()
        ? drawnPosition()
        : kind.schema().position(interpolate(track));
  }

  /** Notes where its platform stood for the tick just predicted. */
  void ticked() {
    if (body != null && (rider != null || body.isRiding())) {
      rider().anchor(scene.find(kind.schema().ridesOn(body.state())));
    }
  }

  private S draw() {
    S state;
    if (body != null) {
      state =
          frame.predicting
              ? body.draw(rider == null || !rider.isOnDelayedPlatform())
              : body.authoritative();
    } else {
      state = track != null && frame.interpolating ? interpolate(track) : newest();
    }
    EntityId platform = kind.schema().ridesOn(state);
    if ((platform.isNone() && rider == null) || !frame.predicting || !frame.interpolating) {
      return state;
    }
    Vec3 offset = rider().offset(scene.find(platform), body != null);
    return offset.equals(Vec3.ZERO) ? state : kind.schema().moved(state, offset);
  }

  private S interpolate(Track<S> source) {
    if (interpolator == null) {
      interpolator = scene.interpolatorOf(source);
    }
    return interpolator.draw();
  }

  private Rider rider() {
    if (rider == null) {
      rider = new Rider(frame);
    }
    return rider;
  }

  private S newest() {
    try {
      return track == null ? rendered : track.newest();
    } catch (MalformedException refusedByItsConstructor) {
      return rendered;
    }
  }

  private record LastStates<S>(
      S simulated, S authoritative, boolean controlled, boolean predicted) {}
}
