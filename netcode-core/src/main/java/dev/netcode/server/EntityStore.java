package dev.netcode.server;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.RecordTypes;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.game.Step;
import dev.netcode.recording.WorldChange;
import dev.netcode.replication.Replicator;
import dev.netcode.report.Emitted;
import dev.netcode.schema.MutablePoint;
import dev.netcode.simulation.EntityIdentity;
import dev.netcode.simulation.FaultReporter;
import dev.netcode.simulation.SimulatedWorld;
import dev.netcode.simulation.Simulator;
import dev.netcode.simulation.SpawnOrigin;
import dev.netcode.simulation.TickEffects;
import dev.netcode.simulation.UpdateGuard;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Owns a server's entities. Every change, by a motor or by server code, goes through here, so that
 * replication and recording hear of it.
 */
final class EntityStore implements TickEffects<ServerBody<?>> {
  static final int MAX_ENTITIES = 2_000_000;

  final Catalog<?> catalog;
  final SimulatedWorld<ServerBody<?>> world;
  final Replicator replicator;
  final UpdateGuard guard;
  final ProvisionalIds provisionalIds;
  final EntityIds ids = new EntityIds();
  final ControlAssignments control;
  final BotInputs<?> bots;
  final FaultReporter faults;
  final RecordingHooks recordingHooks = new RecordingHooks(this);
  final ServerWorld serverWorld = new ServerWorld(this);
  private final MutablePoint oldPosition = new MutablePoint();
  private final MutablePoint newPosition = new MutablePoint();
  private final ServerSettings settings;
  private final Simulator<ServerBody<?>> simulator;
  private final OwnerOnlyCheck ownerOnlyCheck;

  private final List<Emission> emissions = new ArrayList<>();

  int count;
  long tick;
  private boolean inTick;

  EntityStore(
      Catalog<?> catalog,
      ServerSettings settings,
      UnaryOperator<Object> neutralInput,
      FaultReporter faults,
      UpdateGuard guard) {
    this.catalog = catalog;
    this.settings = settings;
    control = new ControlAssignments(this, neutralInput);
    this.faults = faults;
    this.guard = guard;
    world = new SimulatedWorld<>(catalog);
    replicator =
        new Replicator(
            catalog, world, settings.interestRadius, settings.priorities, settings.maxRewindNanos);
    bots = new BotInputs<>(this, catalog.input());
    provisionalIds = new ProvisionalIds(catalog.tickRate());
    simulator = new Simulator<>(catalog, world, this, faults);
    ownerOnlyCheck = new OwnerOnlyCheck(this, simulator);
    tick = settings.firstTick;
  }

  /** Runs the motors, then the hooks for their events. {@link #endTick} must follow. */
  void runTick() {
    inTick = true;
    recordingHooks.motors(WorldChange.Motors.BEGIN);
    faults.hold();
    simulator.tick(++tick);
    recordingHooks.motors(WorldChange.Motors.END);
    bots.releasePresses();
    faults.release();
    for (int index = 0; index < emissions.size(); index++) {
      Emission emission = emissions.get(index);
      faults.call(
          "The onEvent hook",
          settings.onEvent.of(RecordTypes.classOf(emission.event())),
          emission,
          tick);
    }
    emissions.clear();
  }

  void endTick() {
    inTick = false;
    recordingHooks.endTick();
    replicator.endTick(tick);
    if (tick % catalog.ticksPerSnapshot() == 0) {
      ownerOnlyCheck.run();
    }
  }

  /** Returns the tick in whose result a change made now first shows. */
  long effectiveTick() {
    return inTick ? tick : tick + 1;
  }

  <S> ServerBody<S> spawn(S state, @Nullable Player owner) {
    guard.checkThread();
    EntityKind<S> kind = catalog.kindOf(state);
    ServerBody<S> body = addRoot(kind, ids.next(), kind.checked(state), owner);
    ids.advance();
    return body;
  }

  <S> ServerBody<S> restore(EntityId id, S state) {
    guard.checkThread();
    Objects.requireNonNull(id, "The id is null. Pass the one that the entity had at the save.");
    EntityKind<S> kind = catalog.kindOf(state);
    S checked = kind.checked(state);
    if (recordingHooks.isRecording() && !ids.hasStarted()) {
      // After its first keyframe a recording takes new entities only in rising order of id.
      throw new IllegalStateException(
          "The server is already recording. Call record after the last restore, so that the recording starts with the restored world.");
    }
    ids.restore(id);
    return addRoot(kind, id.value(), checked, null);
  }

  private <S> ServerBody<S> addRoot(EntityKind<S> kind, long id, S state, @Nullable Player owner) {
    SpawnOrigin origin = SpawnOrigin.root(id, effectiveTick(), settings.seed);
    ServerBody<S> body = add(kind, EntityIdentity.ofRoot(id, origin), state, owner);
    recordingHooks.spawned(body, 0);
    return body;
  }

  private <S> ServerBody<S> add(
      EntityKind<S> kind, EntityIdentity identity, S state, @Nullable Player owner) {
    if (count == MAX_ENTITIES) {
      throw new IllegalStateException(
          "The world has its limit of " + MAX_ENTITIES + " entities. Remove some.");
    }
    count++;
    ServerBody<S> body = new ServerBody<>(this, identity, kind, state);
    world.add(body);
    changeOwner(body, owner);
    return body;
  }

  void setOwner(ServerBody<?> body, @Nullable Player owner) {
    guard.checkThread();
    if (owner != null && (owner.gone || owner.world() != serverWorld)) {
      throw new IllegalArgumentException(
          owner + " has left, or is on another server, so cannot own " + body + ".");
    }
    if (!body.isRemoved()) {
      changeOwner(body, owner);
    }
  }

  void changeOwner(ServerBody<?> body, @Nullable Player owner) {
    if (body.owner != null) {
      body.owner.owned.remove(body.id().value(), body);
    }
    body.owner = owner;
    if (owner != null) {
      owner.owned.put(body.id().value(), body);
    }
    reassign(body);
  }

  <S> void overwrite(ServerBody<S> body, S state, boolean teleport) {
    guard.checkThread();
    S checked = body.kind().checked(state, body.state());
    if (body.isRemoved()) {
      return;
    }
    // Setting the state that it has already cannot be the cause of a correction.
    if (body.controller != null
        && body.controller.controlled == body
        && (teleport || !checked.equals(body.state()))) {
      body.controller.session().controlled().serverChanged(effectiveTick());
    }
    if (!teleport
        && body.kind().predictionRange() != null
        && !body.kind().schema().position(checked, newPosition).isAt(body.position(oldPosition))) {
      replicator.movedByServer(body, effectiveTick());
    }
    body.place(checked, body.teleports() + (teleport ? 1 : 0));
    recordingHooks.moved(body);
    replicator.changed(body);
  }

  void setInput(ServerBody<?> body, @Nullable Object input) {
    if (body.input() != input) {
      body.holdInput(input);
      recordingHooks.inputChanged(body);
      replicator.changed(body);
    }
  }

  void emit(ServerBody<?> body, Object event) {
    guard.checkThread();
    byte[] encoded = catalog.events().encode(event, Step.MAX_EVENT_BYTES);
    publish(body, catalog.events().decode(encoded, 0, encoded.length), encoded);
  }

  private void publish(ServerBody<?> body, Object event, byte[] encoded) {
    recordingHooks.emitted(body, encoded);
    replicator.emitted(body, effectiveTick(), encoded);
    if (!settings.onEmit.isEmpty()) {
      Emitted<?> emitted = new Emitted<>(event, body.id(), effectiveTick(), false);
      faults.call("The onEmit hook", settings.onEmit, emitted, tick);
    }
  }

  void remove(ServerBody<?> body) {
    guard.checkThread();
    if (body.isRemoved()) {
      return;
    }
    count--;
    world.remove(body);
    recordingHooks.removed(body);
    provisionalIds.removed(body, tick);
    control.forget(body);
    if (body.owner != null) {
      body.owner.owned.remove(body.id().value(), body);
    }
    replicator.removed(body, effectiveTick());
  }

  /** Removes what a departed player still owns, and frees what they only controlled. */
  void abandon(Player player) {
    control.replace(player, null);
    player.owned.list().forEach(this::remove);
    replicator.vacate(player.viewpoint);
  }

  void reassign(ServerBody<?> body) {
    Player predictor = body.player();
    replicator.assign(
        body,
        predictor == null ? null : predictor.viewpoint,
        body.controller != null,
        body.controller != null && body.controller.controlled != body);
  }

  @Override
  public void changed(ServerBody<?> body) {
    recordingHooks.moved(body);
    replicator.changed(body);
  }

  @Override
  public <S> @Nullable ServerBody<?> spawned(
      ServerBody<?> parent, EntityKind<S> kind, SpawnOrigin spawnOrigin, int spawnKey, S state) {
    try {
      ServerBody<S> body =
          add(kind, new EntityIdentity(ids.next(), spawnOrigin, spawnKey), state, parent.player());
      ids.advance();
      recordingHooks.spawned(body, parent.id().value());
      if (parent.player() != null || kind.predictedEverywhere()) {
        provisionalIds.spawned(body);
      }
      return body;
    } catch (IllegalStateException full) {
      faults.report("The motor of " + parent, parent.id(), tick, full);
      return null;
    }
  }

  @Override
  public <S> @Nullable List<Entity<S>> seenBy(ServerBody<?> body, EntityKind<S> kind) {
    if (body.controller == null) {
      return null;
    }
    List<Entity<S>> seen =
        Collections.unmodifiableList(body.controller.rewind(kind.schema().type()));
    recordingHooks.saw(body, kind, seen);
    return seen;
  }

  @Override
  public void worldMotorBegins(boolean exact) {
    recordingHooks.motors(WorldChange.Motors.WORLD);
  }

  @Override
  public void removed(ServerBody<?> body) {
    remove(body);
  }

  @Override
  public void emitted(ServerBody<?> body, Object event, byte[] encoded) {
    publish(body, event, encoded);
    emissions.add(new Emission(body, event));
  }

  /** An event on its way to the server's hooks. */
  record Emission(ServerBody<?> source, Object event) implements FaultReporter.Subject {
    @Override
    public EntityId entity() {
      return source.id();
    }

    @Override
    public String toString() {
      return event.getClass().getSimpleName() + " of " + source;
    }
  }
}
