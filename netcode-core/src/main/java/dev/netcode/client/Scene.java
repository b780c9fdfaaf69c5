package dev.netcode.client;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Form;
import dev.netcode.catalog.Kind;
import dev.netcode.field.EntityId;
import dev.netcode.history.IdTable;
import dev.netcode.interpolation.Samplers;
import dev.netcode.prediction.Lifecycle;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.replication.ReceivedSamples;
import dev.netcode.replication.SnapshotParts;
import dev.netcode.replication.Track;
import dev.netcode.simulation.UpdateGuard;
import dev.netcode.simulation.World;
import dev.netcode.smoothing.Frame;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The views that a game draws. It keeps each entity's one view as its timeline changes. */
final class Scene implements Lifecycle.Observer {
  final Frame frame;
  final UpdateGuard guard;
  final Sightings sightings;
  final Samplers samplers;
  final SnapshotParts parts = new SnapshotParts();

  private final Catalog<?> catalog;
  private final List<Form<?>> forms;
  private final ClientHooks hooks;
  private final IdTable<ClientEntity<?>> byId = new IdTable<>();
  private final List<IdTable<ClientEntity<?>>> byKind = new ArrayList<>();
  private final List<ClientEntity<?>> predicted = new ArrayList<>();
  private final Predicate<Track<?>> appearIfDue = this::appearIfDue;
  private final Predicate<Track<?>> disappearIfDue = this::disappearIfDue;

  // Null in a game with no riders.
  private final @Nullable SnapshotParts noParts;
  private final BitSet riddenKinds = new BitSet();

  // Breaks nest, as when a correction falls within a leap of the clock.
  private final List<Painter> held = new ArrayList<>();
  private @Nullable Samplers inspectedSamplers;
  private int openBreaks;
  private boolean fadesBreak = true;

  Scene(Catalog<?> catalog, World<?> world, Frame frame, ClientHooks hooks, UpdateGuard guard) {
    this.guard = guard;
    this.catalog = catalog;
    this.frame = frame;
    this.hooks = hooks;
    samplers = new Samplers(catalog);
    noParts = catalog.hasRiders() ? new SnapshotParts() : null;
    forms = noParts == null ? List.of() : Form.allOf(catalog);
    sightings =
        new Sightings(
            world,
            this,
            catalog.ticksPerSnapshot(),
            (track, refusal) ->
                hooks.refused(track.form().kind(), new EntityId(track.id()), refusal));
    catalog.kinds().forEach(kind -> byKind.add(new IdTable<>()));
  }

  List<ClientEntity<?>> all(Kind<?> kind) {
    return byKind.get(kind.index()).list();
  }

  @Nullable ClientEntity<?> find(long id) {
    return byId.get(id);
  }

  @Nullable ClientEntity<?> controlled() {
    for (int index = 0; index < predicted.size(); index++) {
      if (predicted.get(index).isControlled()) {
        return predicted.get(index);
      }
    }
    return null;
  }

  /** Says whether a rewind depends on the moment at which predicted entities are drawn. */
  boolean showsPredictedTargets() {
    return noParts != null || predicted.size() > (controlled() == null ? 0 : 1);
  }

  /** Says whether a predicted entity has been seen to ride an entity of a kind. */
  boolean isRidden(Kind<?> kind) {
    return riddenKinds.get(kind.index());
  }

  /** Says whether an entity's view ends in this frame. */
  boolean isLeaving(long id) {
    ClientEntity<?> entity = find(id);
    Track<?> track = entity == null || entity.isPredicted() ? null : entity.track();
    return track != null && frame.viewTick >= (double) track.goneTick();
  }

  /** Notes what a tick of prediction shows about riders and platforms. */
  void ticked() {
    for (int index = 0; noParts != null && index < predicted.size(); index++) {
      ClientEntity<?> entity = predicted.get(index);
      entity.keepAuthoritativeState();
      ClientEntity<?> platform = find(Objects.requireNonNull(entity.body()).platform().value());
      if (platform != null) {
        riddenKinds.set(platform.kind.index());
      }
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

  /** Samplers learn how platforms turn, so what the testkit paints has its own. */
  Samplers samplers(boolean inspected) {
    if (!inspected) {
      return samplers;
    }
    inspectedSamplers = inspectedSamplers == null ? new Samplers(catalog) : inspectedSamplers;
    return inspectedSamplers;
  }

  ReceivedSamples samplesOf(Track<?> track) {
    return new ReceivedSamples(track.form(), track.samples(), parts, catalog.ticksPerSnapshot());
  }

  <S> AuthoritativePath<S> newAuthoritativePath(Kind<S> kind) {
    return new AuthoritativePath<>(
        forms.get(Form.index(kind, Form.Audience.OWNER)),
        Objects.requireNonNull(noParts),
        catalog.ticksPerSnapshot());
  }

  void undrawable(ClientEntity<?> entity, MalformedException refusal) {
    hooks.refused(entity.kind, entity.id(), refusal);
  }

  boolean isHolding() {
    return openBreaks > 0;
  }

  boolean fadesBreak() {
    return fadesBreak;
  }

  @Override
  public void correcting() {
    beginBreak();
    for (int index = 0; index < predicted.size(); index++) {
      hold(predicted.get(index));
    }
  }

  @Override
  public void corrected(boolean fading) {
    fadesBreak &= fading;
    frame.number++;
    if (--openBreaks == 0) {
      for (int index = 0; index < held.size(); index++) {
        held.get(index).release();
      }
      held.clear();
      fadesBreak = true;
    }
  }

  @Override
  public boolean predictsForOthers(Kind<?> kind) {
    return kind.predictedEverywhere() && !sightings.hasDelayed(kind);
  }

  @Override
  public void presenceChanged(PredictedBody<?> body) {
    ClientEntity<?> entity = find(body.id().value());
    boolean shown = entity != null && entity.body() == body;
    if (body.isLive() && !shown) {
      startPredicting(body);
    } else if (entity != null && shown && !body.isLive()) {
      stopPredicting(entity);
    }
  }

  @Override
  public void confirmed(PredictedBody<?> body, long provisionalId) {
    ClientEntity<?> entity = find(provisionalId);
    if (entity != null) {
      unfile(entity);
      entity.rename(body.id());
      file(entity);
    }
  }

  private <S> void startPredicting(PredictedBody<S> body) {
    ClientEntity<S> known = existing(body.id().value(), body.kind());
    ClientEntity<S> entity =
        known != null ? known : new ClientEntity<>(this, body.kind(), body.id(), body.state());
    if (!entity.isPredicted()) {
      predicted.add(entity);
    }
    if (known != null) {
      changeTimeline(known, body, null);
    } else {
      entity.predictFrom(body);
      appear(entity);
    }
  }

  private <S> void stopPredicting(ClientEntity<S> entity) {
    predicted.remove(entity);
    long id = entity.id().value();
    Track<S> delayed = ofKind(sightings.observe(id), entity.kind);
    if (delayed != null) {
      changeTimeline(entity, null, delayed);
      return;
    }
    Track<?> track = sightings.latest(id);
    boolean lostSight = track != null && track.goneTick() != Long.MAX_VALUE && !track.wasRemoved();
    disappear(entity, lostSight ? Departure.OUT_OF_VIEW : Departure.REMOVED);
  }

  /** Gives a view a body or none, and perhaps a new track, and lets the difference fade. */
  private <S> void changeTimeline(
      ClientEntity<S> entity, @Nullable PredictedBody<S> body, @Nullable Track<S> track) {
    beginBreak();
    hold(entity);
    entity.predictFrom(body);
    if (track != null) {
      entity.follow(track);
    }
    corrected(true);
  }

  private void beginBreak() {
    openBreaks++;
    frame.number++;
  }

  private void hold(ClientEntity<?> entity) {
    if (entity.painter().hold()) {
      held.add(entity.painter());
    }
    Painter inspected = entity.inspectedPainter;
    if (inspected != null && inspected.hold()) {
      held.add(inspected);
    }
  }

  private <S> boolean appearIfDue(Track<S> track) {
    if (frame.viewTick < (double) track.samples().snapshot(0) * catalog.ticksPerSnapshot()
        && frame.viewTick < (double) track.goneTick()) {
      return false;
    }
    ClientEntity<S> known = existing(track.id(), track.form().kind());
    Track<S> followed = known == null || known.isPredicted() ? null : known.track();
    if (known != null
        && followed != null
        && followed != track
        && followed.goneTick() != Long.MAX_VALUE) {
      // Its last stay has ended too, within this one frame.
      disappear(known, Departure.OUT_OF_VIEW);
    } else if (known != null) {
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
    ClientEntity<?> entity = find(track.id());
    if (entity != null && !entity.isPredicted() && entity.track() == track) {
      disappear(entity, track.wasRemoved() ? Departure.REMOVED : Departure.OUT_OF_VIEW);
    }
    return true;
  }

  private void appear(ClientEntity<?> entity) {
    file(entity);
    hooks.appeared(entity);
  }

  private void disappear(ClientEntity<?> entity, Departure why) {
    if (isHolding()) {
      held.remove(entity.painter());
      held.remove(entity.inspectedPainter);
    }
    entity.depart(why);
    unfile(entity);
    hooks.disappeared(entity);
  }

  private void file(ClientEntity<?> entity) {
    byId.put(entity.id().value(), entity);
    byKind.get(entity.kind.index()).put(entity.id().value(), entity);
  }

  private void unfile(ClientEntity<?> entity) {
    byId.remove(entity.id().value(), entity);
    byKind.get(entity.kind.index()).remove(entity.id().value(), entity);
  }

  @SuppressWarnings("unchecked") // Each table holds one kind.
  private <S> @Nullable ClientEntity<S> existing(long id, Kind<S> kind) {
    return (ClientEntity<S>) byKind.get(kind.index()).get(id);
  }

  @SuppressWarnings("unchecked") // The kinds are compared.
  private static <S> @Nullable Track<S> ofKind(@Nullable Track<?> track, Kind<S> kind) {
    return track != null && track.form().kind() == kind ? (Track<S>) track : null;
  }
}
