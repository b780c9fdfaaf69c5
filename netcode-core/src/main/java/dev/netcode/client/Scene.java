package dev.netcode.client;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.WireLayout;
import dev.netcode.field.EntityId;
import dev.netcode.history.IdTable;
import dev.netcode.interpolation.PoseSamplers;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.prediction.PredictionLifecycle;
import dev.netcode.replication.ReceivedEntity;
import dev.netcode.replication.ReceivedSamples;
import dev.netcode.replication.SnapshotParts;
import dev.netcode.simulation.SimulatedWorld;
import dev.netcode.simulation.UpdateGuard;
import dev.netcode.smoothing.RenderFrame;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The entity views that a game draws. It adds and removes them, and keeps the same view when an
 * entity changes between predicted and delayed.
 */
final class Scene implements PredictionLifecycle.Observer {
  final RenderFrame frame;
  final UpdateGuard guard;
  final ReceivedEntityRouter router;
  final PredictionLifecycle predictions;
  final Overlays overlays;
  final FormerlyNearby formerlyNearby = new FormerlyNearby();
  final PoseSamplers samplers;
  final SnapshotParts parts = new SnapshotParts();

  private final Catalog<?> catalog;
  private final List<WireLayout<?>> wireLayouts;
  private final ClientHooks hooks;
  private final IdTable<ClientEntity<?>> byId = new IdTable<>();
  private final List<IdTable<ClientEntity<?>>> byKind = new ArrayList<>();
  private final List<ClientEntity<?>> predicted = new ArrayList<>();
  private final Predicate<ReceivedEntity<?>> appearIfDue = this::appearIfDue;
  private final Predicate<ReceivedEntity<?>> disappearIfDue = this::disappearIfDue;

  // Null in a game with no riders.
  private final @Nullable SnapshotParts noParts;
  private final BitSet riddenKinds = new BitSet();
  // The delayed entities that world motors have removed, or given back, since the last tick ended.
  private final List<ReceivedEntity<?>> removalsChanged = new ArrayList<>();

  // Breaks nest, as when a correction falls within a leap of the clock.
  private final List<EntityPresenter> held = new ArrayList<>();
  private @Nullable PoseSamplers inspectedSamplers;

  /** The id of this client's player, which is known before any entity is predicted. */
  long playerId;

  private int openBreaks;
  private boolean fadesBreak = true;

  Scene(
      Catalog<?> catalog,
      SimulatedWorld<PredictedBody<?>> world,
      int historyTicks,
      RenderFrame frame,
      ClientHooks hooks,
      UpdateGuard guard) {
    this.guard = guard;
    this.catalog = catalog;
    this.frame = frame;
    this.hooks = hooks;
    predictions = new PredictionLifecycle(catalog, world, historyTicks, this);
    overlays = new Overlays(catalog, this, world);
    samplers = new PoseSamplers(catalog);
    noParts = catalog.hasRiders() ? new SnapshotParts() : null;
    wireLayouts = noParts == null ? List.of() : WireLayout.allOf(catalog);
    router =
        new ReceivedEntityRouter(
            world,
            this,
            catalog.ticksPerSnapshot(),
            (remote, refusal) ->
                hooks.refused(remote.wireLayout().kind(), new EntityId(remote.id()), refusal));
    catalog.kinds().forEach(kind -> byKind.add(new IdTable<>()));
  }

  List<ClientEntity<?>> all(EntityKind<?> kind) {
    return byKind.get(kind.index()).list();
  }

  @Nullable ClientEntity<?> find(long id) {
    return byId.get(id);
  }

  /** Returns the main controlled entity, or null. */
  @Nullable ClientEntity<?> controlled() {
    for (int index = 0; index < predicted.size(); index++) {
      if (Objects.requireNonNull(predicted.get(index).body()).isMainControlled()) {
        return predicted.get(index);
      }
    }
    return null;
  }

  /**
   * Returns the controlled entity of a kind: the main one, or else that with the lowest id, or
   * null.
   */
  @Nullable ClientEntity<?> controlled(EntityKind<?> kind) {
    ClientEntity<?> found = null;
    for (int index = 0; index < predicted.size(); index++) {
      ClientEntity<?> entity = predicted.get(index);
      if (entity.kind == kind && entity.isControlled()) {
        if (Objects.requireNonNull(entity.body()).isMainControlled()) {
          return entity;
        }
        found = found == null || entity.id().value() < found.id().value() ? entity : found;
      }
    }
    return found;
  }

  /** Returns the controlled entities of a kind in id order. */
  List<ClientEntity<?>> allControlled(EntityKind<?> kind) {
    List<ClientEntity<?>> found = new ArrayList<>();
    for (ClientEntity<?> entity : predicted) {
      if (entity.kind == kind && entity.isControlled()) {
        found.add(entity);
      }
    }
    found.sort(Comparator.comparingLong(entity -> entity.id().value()));
    return Collections.unmodifiableList(found);
  }

  /** Says whether a rewind depends on the moment at which predicted entities are drawn. */
  boolean showsPredictedTargets() {
    for (int index = 0; index < predicted.size(); index++) {
      if (!predicted.get(index).isControlled()) {
        return true;
      }
    }
    return noParts != null;
  }

  /** Says whether a predicted entity has been seen to ride an entity of a kind. */
  boolean isRidden(EntityKind<?> kind) {
    return riddenKinds.get(kind.index());
  }

  /** Says whether an entity's view ends in this frame. */
  boolean isLeaving(long id) {
    ClientEntity<?> entity = find(id);
    ReceivedEntity<?> remote = entity == null || entity.isPredicted() ? null : entity.remote();
    return remote != null && frame.viewTick >= (double) remote.goneTick();
  }

  int ticksPerSnapshot() {
    return catalog.ticksPerSnapshot();
  }

  /** Says whether the prediction has removed an entity that the server is not known to have. */
  boolean isPredictedGone(@Nullable ReceivedEntity<?> remote) {
    PredictedBody<?> body = remote == null ? null : predictions.find(remote.id());
    return (body != null && body.hasEnded()) || overlays.removes(remote);
  }

  /**
   * Notes that a world motor's removal of a delayed entity was made or taken back. Motors see that
   * at once. The view waits for the end of the tick, since a replay may make the removal again.
   */
  void removalChanged(DelayedBody<?> body) {
    if (overlays.removes(body.remote)) {
      router.hide(body);
    } else {
      router.observe(body.id().value());
    }
    removalsChanged.add(body.remote);
  }

  /** Shows the removals of a tick of prediction, and notes what it says about riders. */
  void ticked() {
    for (int index = 0; index < removalsChanged.size(); index++) {
      ReceivedEntity<?> remote = removalsChanged.get(index);
      ClientEntity<?> entity = find(remote.id());
      if (entity == null) {
        restoreDelayed(remote.id());
      } else if (!entity.isPredicted() && overlays.removes(remote)) {
        disappear(entity, Departure.REMOVED);
      }
    }
    removalsChanged.clear();
    // An input is simulated a moment after its frame, and replayed until a snapshot passes it.
    formerlyNearby.forgetBefore(frame.basisTick - catalog.tickRate() / 2);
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
    if (!router.waiting.isEmpty()) {
      router.waiting.removeIf(appearIfDue);
    }
  }

  void disappearDue() {
    if (!router.leaving.isEmpty()) {
      router.leaving.removeIf(disappearIfDue);
    }
  }

  /**
   * Returns the samplers of the game or of the testkit. They are separate because they learn how
   * platforms turn.
   */
  PoseSamplers samplers(boolean inspected) {
    if (!inspected) {
      return samplers;
    }
    inspectedSamplers = inspectedSamplers == null ? new PoseSamplers(catalog) : inspectedSamplers;
    return inspectedSamplers;
  }

  ReceivedSamples samplesOf(ReceivedEntity<?> remote) {
    return new ReceivedSamples(
        remote.wireLayout(), remote.samples(), remote.bulk(), parts, catalog.ticksPerSnapshot());
  }

  <S> AuthoritativeHistory<S> newAuthoritativeHistory(EntityKind<S> kind) {
    return new AuthoritativeHistory<>(
        wireLayouts.get(WireLayout.index(kind, WireLayout.Audience.OWNER)),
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
    for (Overlay<?> overlay : overlays.all()) {
      ClientEntity<?> entity = find(overlay.body.id().value());
      if (entity != null) {
        hold(entity);
      }
    }
  }

  @Override
  public void corrected(boolean fading) {
    assert openBreaks > 0;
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
  public boolean predictsForOthers(EntityKind<?> kind) {
    return kind.predictedEverywhere() && !router.hasDelayed(kind);
  }

  @Override
  public void presenceChanged(PredictedBody<?> body) {
    if (body.isNearby() && predictions.find(body.id().value()) != body) {
      ReceivedEntity<?> nearby = router.nearby(body.id().value());
      long removedTick = nearby != null && nearby.wasRemoved() ? nearby.goneTick() : Long.MAX_VALUE;
      formerlyNearby.add(body, Math.min(frame.simulatedTick, removedTick));
    }
    ClientEntity<?> entity = find(body.id().value());
    boolean shown = entity != null && entity.body() == body;
    if (body.isLive() && !shown) {
      startPredicting(body);
    } else if (entity != null && shown && !body.isLive()) {

      stopPredicting(entity);
    } else if (entity == null) {
      restoreDelayed(body.id().value());
    }
  }

  /** Lets an entity appear again whose removal was predicted wrongly. */
  private void restoreDelayed(long id) {
    ReceivedEntity<?> remote = router.observe(id);
    if (remote != null) {
      router.waiting.add(remote);
    }
  }

  @Override
  public void released(PredictedBody<?> body) {
    router.observe(body.id().value());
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
    body.shownAt(frame.simulatedTick);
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
    ReceivedEntity<S> delayed = ofKind(router.observe(id), entity.kind);
    if (delayed != null) {
      PredictedBody<S> body = Objects.requireNonNull(entity.body());
      if (body.isNearby()) {
        overlays.keepFields(Objects.requireNonNull(router.bodyOf(id)), body);
      }
      changeTimeline(entity, null, delayed);
      return;
    }
    ReceivedEntity<?> remote = router.latest(id) != null ? router.latest(id) : router.nearby(id);
    boolean lostSight =
        remote != null && remote.goneTick() != Long.MAX_VALUE && !remote.wasRemoved();
    disappear(entity, lostSight ? Departure.OUT_OF_VIEW : Departure.REMOVED);
  }

  /** Makes a view predicted or delayed, and lets the jump in its pose fade. */
  private <S> void changeTimeline(
      ClientEntity<S> entity, @Nullable PredictedBody<S> body, @Nullable ReceivedEntity<S> remote) {
    beginBreak();
    hold(entity);
    PredictedBody<S> prediction = body != null ? body : entity.body();
    if (prediction != null && prediction.isNearby()) {
      // With a time constant of the gap between the timelines, a moving entity never runs backward.
      double halfLifeNanos =
          catalog.toNanos(frame.predictedTick() - frame.viewTick) * StrictMath.log(2);
      entity.presenter().fadeSlowly(halfLifeNanos);
      if (entity.inspectedPresenter != null) {
        entity.inspectedPresenter.fadeSlowly(halfLifeNanos);
      }
    }
    entity.predictFrom(body);
    if (remote != null) {
      entity.follow(remote);
    }
    corrected(true);
  }

  private void beginBreak() {
    openBreaks++;
    frame.number++;
  }

  private void hold(ClientEntity<?> entity) {
    if (entity.presenter().hold()) {
      held.add(entity.presenter());
    }
    EntityPresenter inspected = entity.inspectedPresenter;
    if (inspected != null && inspected.hold()) {
      held.add(inspected);
    }
  }

  private <S> boolean appearIfDue(ReceivedEntity<S> remote) {
    if (frame.viewTick < (double) remote.firstSnapshot() * catalog.ticksPerSnapshot()
        && frame.viewTick < (double) remote.goneTick()) {
      return false;
    }
    if (isPredictedGone(remote)) {
      return true;
    }
    ClientEntity<S> known = existing(remote.id(), remote.wireLayout().kind());
    ReceivedEntity<S> followed = known == null || known.isPredicted() ? null : known.remote();
    if (known != null
        && followed != null
        && followed != remote
        && followed.goneTick() != Long.MAX_VALUE) {
      // It left the view and came back within this one frame.
      disappear(known, Departure.OUT_OF_VIEW);
    } else if (known != null) {
      known.follow(remote);
      return true;
    }
    try {
      ClientEntity<S> entity =
          new ClientEntity<>(
              this, remote.wireLayout().kind(), new EntityId(remote.id()), remote.newest());
      entity.follow(remote);
      appear(entity);
    } catch (MalformedException refusal) {
      hooks.refused(remote.wireLayout().kind(), new EntityId(remote.id()), refusal);
    }
    return true;
  }

  private boolean disappearIfDue(ReceivedEntity<?> remote) {
    if (frame.viewTick < (double) remote.goneTick()) {
      return false;
    }
    router.forget(remote);
    ClientEntity<?> entity = find(remote.id());
    if (entity != null && !entity.isPredicted() && entity.remote() == remote) {
      disappear(entity, remote.wasRemoved() ? Departure.REMOVED : Departure.OUT_OF_VIEW);
    }
    return true;
  }

  private void appear(ClientEntity<?> entity) {
    file(entity);
    hooks.appeared(entity);
  }

  private void disappear(ClientEntity<?> entity, Departure why) {
    if (isHolding()) {
      held.remove(entity.presenter());
      held.remove(entity.inspectedPresenter);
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
  private <S> @Nullable ClientEntity<S> existing(long id, EntityKind<S> kind) {
    return (ClientEntity<S>) byKind.get(kind.index()).get(id);
  }

  @SuppressWarnings("unchecked") // The kinds are compared.
  private static <S> @Nullable ReceivedEntity<S> ofKind(
      @Nullable ReceivedEntity<?> remote, EntityKind<S> kind) {
    return remote != null && remote.wireLayout().kind() == kind ? (ReceivedEntity<S>) remote : null;
  }
}
