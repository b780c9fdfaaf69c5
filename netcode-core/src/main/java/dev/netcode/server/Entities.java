package dev.netcode.server;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Drive;
import dev.netcode.catalog.Kind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Step;
import dev.netcode.recording.Change;
import dev.netcode.replication.Replicator;
import dev.netcode.report.Emitted;
import dev.netcode.simulation.Effects;
import dev.netcode.simulation.Faults;
import dev.netcode.simulation.Identity;
import dev.netcode.simulation.Lineage;
import dev.netcode.simulation.Simulator;
import dev.netcode.simulation.UpdateGuard;
import dev.netcode.simulation.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Every change to a server's entities, by motors or by server code, goes through here. */
final class Entities implements Effects<ServerBody<?>> {
  static final int MAX_ENTITIES = 2_000_000;

  final Catalog<?> catalog;
  final World<ServerBody<?>> world;
  final Replicator replicator;
  final UpdateGuard guard;
  final ProvisionalIds provisionalIds;
  final Faults faults;
  final Tap tap = new Tap(this);
  final ServerWorld serverWorld = new ServerWorld(this);
  private final ServerSettings settings;
  private final Simulator<ServerBody<?>> simulator;
  private final SecretsCheck secretsCheck;
  private final UnaryOperator<Object> neutralInput;
  private final List<Emission> emissions = new ArrayList<>();
  private long lastId;
  int count;
  long tick;
  private boolean inTick;

  Entities(
      Catalog<?> catalog,
      ServerSettings settings,
      UnaryOperator<Object> neutralInput,
      Faults faults,
      UpdateGuard guard) {
    this.catalog = catalog;
    this.settings = settings;
    this.neutralInput = neutralInput;
    this.faults = faults;
    this.guard = guard;
    world = new World<>(catalog);
    replicator =
        new Replicator(
            catalog, settings.interestRadius, settings.priorities, settings.maxRewindNanos);
    provisionalIds = new ProvisionalIds(catalog.tickRate());
    simulator = new Simulator<>(catalog, world, this, faults);
    secretsCheck = new SecretsCheck(this, simulator);
    tick = settings.firstTick;
  }

  /** Runs the motors, then the hooks for their events. {@link #endTick} must follow. */
  void runTick() {
    inTick = true;
    tap.motors(Change.Motors.BEGIN);
    faults.hold();
    simulator.tick(++tick);
    tap.motors(Change.Motors.END);
    faults.release();
    for (int index = 0; index < emissions.size(); index++) {
      Emission emission = emissions.get(index);
      faults.call(
          "The onEvent hook", settings.onEvent.of(emission.event().getClass()), emission, tick);
    }
    emissions.clear();
  }

  void endTick() {
    inTick = false;
    tap.endTick();
    replicator.endTick(tick);
    if (tick % catalog.ticksPerSnapshot() == 0) {
      secretsCheck.run();
    }
  }

  /** Returns the tick in whose result a change made now first shows. */
  long effectiveTick() {
    return inTick ? tick : tick + 1;
  }

  <S> ServerBody<S> spawn(S state, @Nullable Player owner) {
    guard.checkThread();
    Kind<S> kind = catalog.kindOf(state);
    ServerBody<S> body =
        add(
            kind,
            Identity.ofRoot(lastId + 1, Lineage.root(lastId + 1, effectiveTick(), settings.seed)),
            kind.checked(state),
            owner);

    tap.spawned(body, 0);
    return body;
  }

  private <S> ServerBody<S> add(Kind<S> kind, Identity identity, S state, @Nullable Player owner) {
    if (count == MAX_ENTITIES) {
      throw new IllegalStateException(
          "The world has its limit of " + MAX_ENTITIES + " entities. Remove some.");
    }
    count++;
    lastId = identity.id();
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

  private void changeOwner(ServerBody<?> body, @Nullable Player owner) {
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
    S checked = body.kind().checked(state);
    if (body.isRemoved()) {
      return;
    }
    // Setting the state that it has already cannot be the cause of a correction.
    if (body.controller != null && (teleport || !checked.equals(body.state()))) {
      body.controller.session.controlled().serverChanged(effectiveTick());
    }
    body.place(checked, body.teleports() + (teleport ? 1 : 0));
    tap.moved(body);
    replicator.changed(body);
  }

  void drive(ServerBody<?> body, @Nullable Object input) {
    if (body.input() != input) {
      body.drive(input);
      tap.driven(body);
      replicator.changed(body);
    }
  }

  void emit(ServerBody<?> body, Record event) {
    guard.checkThread();
    byte[] encoded = catalog.events().encode(event, Step.MAX_EVENT_BYTES);
    publish(body, catalog.events().decode(encoded, 0, encoded.length), encoded);
  }

  private void publish(ServerBody<?> body, Object event, byte[] encoded) {
    tap.emitted(body, encoded);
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
    tap.removed(body);
    provisionalIds.removed(body, tick);
    if (body.controller != null) {
      body.controller.controlled = null;
    }
    if (body.owner != null) {
      body.owner.owned.remove(body.id().value(), body);
    }
    replicator.removed(body, effectiveTick());
  }

  /** Gives a player's input to an entity, or to none, taking it from whoever had either. */
  void handOver(Player player, @Nullable ServerBody<?> body) {
    guard.checkThread();
    if (body != null && body.kind().drive() != Drive.INPUT) {
      throw new IllegalArgumentException(
          "%1$s takes no input, so nobody can control it. Register it with .entity(%1$s.class, motor)."
              .formatted(body.kind().name()));
    }
    if (body != null && body.isRemoved()) {
      throw new IllegalArgumentException(
          body + " has been removed. Spawn a new entity to control.");
    }
    release(player.controlled);
    if (body != null) {
      release(body);
      if (body.owner != null && body.owner.ending != null) {
        // Its owner is on the way out, and would take it along.
        changeOwner(body, player);
      }
      body.controller = player;
      tap.controlled(body);
      player.controlled = body;
      player.seat.followWhileOwn(body);
      player.session.controlled().serverChanged(effectiveTick());
      reassign(body);
    }
  }

  /** Removes what a departed player still owns, and frees what they only controlled. */
  void abandon(Player player) {
    release(player.controlled);
    player.owned.list().forEach(this::remove);
    replicator.vacate(player.seat);
  }

  private void release(@Nullable ServerBody<?> body) {
    if (body == null || body.controller == null) {
      return;
    }
    body.controller.controlled = null;
    body.controller = null;
    tap.controlled(body);
    Object lastInput = body.input();
    drive(body, lastInput == null ? null : neutralInput.apply(lastInput));
    reassign(body);
  }

  private void reassign(ServerBody<?> body) {
    Player predictor = body.player();
    replicator.assign(body, predictor == null ? null : predictor.seat, body.controller != null);
  }

  @Override
  public void changed(ServerBody<?> body) {
    tap.moved(body);
    replicator.changed(body);
  }

  @Override
  public <S> void spawned(
      ServerBody<?> parent, Kind<S> kind, Lineage lineage, int spawnKey, S state) {
    try {
      ServerBody<S> body =
          add(kind, new Identity(lastId + 1, lineage, spawnKey), state, parent.player());
      tap.spawned(body, parent.id().value());
      if (parent.player() != null || kind.predictedEverywhere()) {
        provisionalIds.spawned(body);
      }
    } catch (IllegalStateException full) {
      faults.report("The motor of " + parent, parent.id(), tick, full);
    }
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
  record Emission(ServerBody<?> source, Object event) implements Faults.Suspect {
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
