package dev.netcode.client;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Kind;
import dev.netcode.field.EntityId;
import dev.netcode.history.IdTable;
import dev.netcode.interpolation.Interpolator;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.prediction.PredictedWorld;
import dev.netcode.replication.Track;
import dev.netcode.simulation.UpdateGuard;
import dev.netcode.simulation.World;
import dev.netcode.smoothing.Frame;
import dev.netcode.timing.ViewClock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The views that a game draws. It keeps each entity's one view as its source changes. */
final class Scene implements PredictedWorld.Observer {
  final Frame frame;
  final UpdateGuard guard;
  final Sightings sightings;
  private final Catalog<?> catalog;
  private final ClientHooks hooks;
  private final IdTable<ClientEntity<?>> byId = new IdTable<>();
  private final List<IdTable<ClientEntity<?>>> byKind = new ArrayList<>();
  private final List<ClientEntity<?>> predicted = new ArrayList<>();
  private final Predicate<Track<?>> appearIfDue = this::appearIfDue;
  private final Predicate<Track<?>> disappearIfDue = this::disappearIfDue;

  Scene(Catalog<?> catalog, World<?> world, Frame frame, ClientHooks hooks, UpdateGuard guard) {
    this.guard = guard;
    this.catalog = catalog;
    this.frame = frame;
    this.hooks = hooks;
    sightings =
        new Sightings(
            world,
            catalog.ticksPerSnapshot(),
            (track, refusal) ->
                hooks.refused(track.form().kind(), new EntityId(track.id()), refusal));
    catalog.kinds().forEach(kind -> byKind.add(new IdTable<>()));
  }

  List<ClientEntity<?>> all(Kind<?> kind) {
    return byKind.get(kind.index()).list();
  }

  @Nullable ClientEntity<?> find(EntityId id) {
    return byId.get(id.value());
  }

  @Nullable ClientEntity<?> controlled() {
    for (int index = 0; index < predicted.size(); index++) {
      if (predicted.get(index).isControlled()) {
        return predicted.get(index);
      }
    }
    return null;
  }

  void ticked() {
    for (int index = 0; index < predicted.size(); index++) {
      ClientEntity<?> entity = predicted.get(index);
      Track<?> track = sightings.latest(entity.id.value());
      if (track != null) {
        follow(entity, track);
      }
      entity.ticked();
    }
  }

  void appearDue() {
    if (!sightings.waiting.isEmpty()) {
      sightings.waiting.removeIf(appearIfDue);
    }
  }

  void disappearDue() {
    if (!sightings.leaving.isEmpty()) {
      sightings.leaving.removeIf(disappearIfDue);
    }
  }

  <S> Interpolator<S> interpolatorOf(Track<S> track) {
    double extrapolationTicks = catalog.toTicks((double) ViewClock.MAX_EXTRAPOLATION_NANOS);
    return new Interpolator<>(
        track.form(), track.samples(), frame, catalog.ticksPerSnapshot(), extrapolationTicks);
  }

  void undrawable(ClientEntity<?> entity, MalformedException refusal) {
    hooks.refused(entity.kind, entity.id, refusal);
  }

  @Override
  public void entered(PredictedBody<?> body) {
    enter(body);
  }

  private <S> void enter(PredictedBody<S> body) {
    ClientEntity<S> known = existing(body.id(), body.kind());
    ClientEntity<S> entity =
        known != null ? known : new ClientEntity<>(this, body.kind(), body.id(), body.state());
    if (entity.body == null) {
      predicted.add(entity);
    }
    entity.body = body;
    if (known == null) {
      appear(entity);
    }
  }

  @Override
  public void left(PredictedBody<?> body) {
    ClientEntity<?> entity = find(body.id());
    if (entity == null || entity.body != body) {
      return;
    }
    predicted.remove(entity);
    Track<?> delayed = sightings.observe(body.id().value());
    if (delayed != null) {
      entity.body = null;
      follow(entity, delayed);
      return;
    }
    Track<?> track = sightings.latest(body.id().value());
    boolean lostSight = track != null && track.goneTick() != Long.MAX_VALUE && !track.wasRemoved();
    disappear(entity, lostSight ? Departure.OUT_OF_VIEW : Departure.REMOVED);
  }

  @Override
  public void confirmed(PredictedBody<?> body, long provisionalId) {
    ClientEntity<?> entity = byId.get(provisionalId);
    if (entity != null) {
      unfile(entity);
      entity.id = body.id();
      file(entity);
    }
  }

  private <S> boolean appearIfDue(Track<S> track) {
    if (frame.viewTick < (double) track.samples().snapshot(0) * catalog.ticksPerSnapshot()
        && frame.viewTick < (double) track.goneTick()) {
      return false;
    }
    ClientEntity<S> known = existing(new EntityId(track.id()), track.form().kind());
    if (known != null
        && known.body == null
        && known.track != null
        && known.track != track
        && known.track.goneTick() != Long.MAX_VALUE) {
      // Its last stay has ended too, within this one frame.
      disappear(known, Departure.OUT_OF_VIEW);
      known = null;
    }
    if (known != null) {
      known.follow(track);
      return true;
    }
    try {
      ClientEntity<S> entity =
          new ClientEntity<>(this, track.form().kind(), new EntityId(track.id()), track.newest());
      entity.follow(track);
      appear(entity);
    } catch (MalformedException refusal) {
      hooks.refused(track.form().kind(), new EntityId(track.id()), refusal);
    }
    return true;
  }

  private boolean disappearIfDue(Track<?> track) {
    if (frame.viewTick < (double) track.goneTick()) {
      return false;
    }
    sightings.forget(track);
    ClientEntity<?> entity = byId.get(track.id());
    if (entity != null && entity.body == null && entity.track == track) {
      disappear(entity, track.wasRemoved() ? Departure.REMOVED : Departure.OUT_OF_VIEW);
    }
    return true;
  }

  private void appear(ClientEntity<?> entity) {
    file(entity);
    hooks.appeared(entity);
  }

  private void disappear(ClientEntity<?> entity, Departure why) {
    entity.depart(why);
    unfile(entity);
    hooks.disappeared(entity);
  }

  private void file(ClientEntity<?> entity) {
    byId.put(entity.id.value(), entity);
    byKind.get(entity.kind.index()).put(entity.id.value(), entity);
  }

  private void unfile(ClientEntity<?> entity) {
    byId.remove(entity.id.value(), entity);
    byKind.get(entity.kind.index()).remove(entity.id.value(), entity);
  }

  @SuppressWarnings("unchecked") // Each table holds one kind.
  private <S> @Nullable ClientEntity<S> existing(EntityId id, Kind<S> kind) {
    return (ClientEntity<S>) byKind.get(kind.index()).get(id.value());
  }

  @SuppressWarnings("unchecked") // The kinds are compared.
  private static <S> void follow(ClientEntity<S> entity, Track<?> track) {
    if (track.form().kind() == entity.kind) {
      entity.follow((Track<S>) track);
    }
  }
}
