package dev.netcode.simulation;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.game.Member;
import dev.netcode.game.Step;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One world motor of one endpoint, and the {@link WorldStep} that it is given. What the motor does
 * shows to it at once, but reaches the endpoint only when it returns, so that a throw can undo it.
 * Spawns are the exception: they need an id at once, and are removed again after a throw.
 */
final class WorldMotorStep<B extends Body<?>> implements WorldStep<Object> {
  final Catalog<?> catalog;
  final int index;
  private final SimulatedWorld<B> world;
  private final TickEffects<B> endpoint;
  private final FaultReporter faults;
  private final Running running;
  private final WorldMotor<Object> motor;
  private final boolean exact;
  private final String name;
  private final Object blankInput;
  private final List<KindView<?>> views = new ArrayList<>();

  private final List<WorldMember<?>> touched = new ArrayList<>();
  private final List<Runnable> emissions = new ArrayList<>();
  private final List<WorldMember<?>> removals = new ArrayList<>();
  private final List<B> spawns = new ArrayList<>();
  private long tick;

  /** Makes the endpoint's own instance of the game's world motor of an index. */
  @SuppressWarnings("unchecked") // Game.Builder takes only world motors of the game's input.
  WorldMotorStep(
      Catalog<?> catalog,
      int index,
      SimulatedWorld<B> world,
      TickEffects<B> endpoint,
      FaultReporter faults,
      Running running) {
    this.catalog = catalog;
    this.index = index;
    this.world = world;
    this.endpoint = endpoint;
    this.faults = faults;
    this.running = running;
    name = "World motor " + (index + 1);
    motor =
        (WorldMotor<Object>)
            Objects.requireNonNull(catalog.worldMotors().get(index).get(), name + " is null.");
    if (motor instanceof AutoCloseable closeable) {
      faults.closeLater("world motor " + (index + 1), closeable);
    }
    exact = motor.isExact();
    blankInput = catalog.input().blank();
    catalog.kinds().forEach(kind -> views.add(new KindView<>(kind)));
  }

  void run(long newTick) {
    tick = newTick;
    endpoint.worldMotorBegins(exact);
    running.step = this;
    Throwable failure = null;
    try {
      motor.simulate(this);
    } catch (Throwable thrown) {
      failure = thrown;
    }
    running.step = null;
    if (failure == null) {
      commit();
    } else {
      spawns.forEach(endpoint::removed);
      views.forEach(KindView::undo);
    }
    for (int rank = 0; rank < touched.size(); rank++) {
      touched.get(rank).reset();
    }
    touched.clear();
    emissions.clear();
    removals.clear();
    spawns.clear();
    if (failure != null) {
      faults.report(name, EntityId.NONE, tick, failure);
    }
  }

  @Override
  public float dt() {
    return 1f / catalog.tickRate();
  }

  @Override
  public long tick() {
    return tick;
  }

  @Override
  @SuppressWarnings("unchecked") // The list is immutable.
  public <S> List<Member<S>> entities(Class<S> kind) {
    return (List<Member<S>>) (List<?>) view(kind).members();
  }

  @Override
  public <S> List<Member<S>> shuffled(Class<S> kind) {
    long salt = StepRandom.mix(tick);
    List<Member<S>> members = new ArrayList<>(entities(kind));
    members.sort(Comparator.comparingLong(member -> StepRandom.mix(salt + member.id().value())));
    return Collections.unmodifiableList(members);
  }

  @Override
  public <S> @Nullable Member<S> find(EntityId id, Class<S> kind) {
    Body<S> body = world.find(id.value(), view(kind).kind);
    return body == null || memberOf(body).isRemoved() ? null : memberOf(body);
  }

  @Override
  @SuppressWarnings("unchecked") // The list is immutable.
  public <S> List<Member<S>> near(Class<S> kind, double x, double y, double z, float distance) {
    return (List<Member<S>>)
        (List<?>) this.<S>membersOf(world.near(view(kind).kind, x, y, z, distance));
  }

  @Override
  public <S> List<Member<S>> changed(Class<S> kind) {
    return view(kind).changed();
  }

  @Override
  public Object input(Member<?> member) {
    return Objects.requireNonNullElse(bodyOf(member).input(), blankInput);
  }

  @Override
  @SuppressWarnings("unchecked") // The list is immutable.
  public <S> List<Entity<S>> seenBy(Member<?> controlled, Class<S> kind) {
    Body<?> body = bodyOf(controlled);
    List<Entity<S>> seen =
        body.isSimulated() && body.inWorld
            ? endpoint.seenBy(simulated(body), view(kind).kind)
            : null;
    return seen != null ? seen : (List<Entity<S>>) (List<?>) entities(kind);
  }

  void touched(WorldMember<?> member) {
    touched.add(member);
  }

  <S> void written(WorldMember<S> member) {
    ChangeTracker<S> tracker = view(member.body.kind()).tracker;
    if (tracker != null) {
      tracker.written(member);
    }
  }

  void removing(WorldMember<?> member) {
    removals.add(member);
    KindView<?> view = view(member.body.kind());
    view.members = null;
    if (view.tracker != null) {
      // A rewind may bring it back as it was before the motor next asks, when its engine lacks it.
      view.tracker.doubt(member.id().value());
    }
  }

  void emitting(WorldMember<?> member, Object event, int teleportsSoFar) {
    byte[] encoded = catalog.events().encode(event, Step.MAX_EVENT_BYTES);
    Object rounded = catalog.events().decode(encoded, 0, encoded.length);
    Object stateThen = member.state();
    Body<?> body = member.body;
    emissions.add(
        () -> {
          if (!body.isSimulated()) {
            endpoint.emittedDelayed(body, rounded);
          } else if (member.hasTeleportedSince(teleportsSoFar)) {
            body.whileAt(stateThen, () -> endpoint.emitted(simulated(body), rounded, encoded));
          } else {
            endpoint.emitted(simulated(body), rounded, encoded);
          }
        });
  }

  <S> void spawning(Body<?> parent, EntityKind<S> kind, SpawnOrigin origin, int key, S state) {
    B spawn = endpoint.spawned(simulated(parent), kind, origin, key, state);
    if (spawn != null) {
      spawns.add(spawn);
    }
  }

  /** Reports a change that was refused. The motor's engine is then out of step with the entity. */
  void fault(WorldMember<?> member, RuntimeException invalid) {
    ChangeTracker<?> tracker = view(member.body.kind()).tracker;
    if (tracker != null) {
      tracker.doubt(member.id().value());
    }
    faults.report(name + ", on " + member + ",", member.id(), tick, invalid);
  }

  /** Removals come last, so that an entity's last events still reach those who could see it. */
  private void commit() {
    for (int rank = 0; rank < touched.size(); rank++) {
      if (touched.get(rank).commit(endpoint, tick, exact)) {
        endpoint.changed(simulated(touched.get(rank).body));
      }
    }
    emissions.forEach(Runnable::run);
    for (WorldMember<?> member : removals) {
      if (member.isPredicted()) {
        endpoint.removed(simulated(member.body));
      } else {
        endpoint.removedDelayed(member.body);
      }
    }
  }

  private <S> KindView<S> view(Class<S> kind) {
    running.step();
    return view(catalog.kind(kind));
  }

  @SuppressWarnings("unchecked") // Each view is at the index of its kind.
  private <S> KindView<S> view(EntityKind<S> kind) {
    return (KindView<S>) views.get(kind.index());
  }

  @SuppressWarnings("unchecked") // The bodies are all of one kind, whose state is S.
  private <S> List<WorldMember<S>> membersOf(List<Body<?>> bodies) {
    List<WorldMember<S>> members = new ArrayList<>(bodies.size());
    for (int rank = 0; rank < bodies.size(); rank++) {
      WorldMember<S> member = memberOf((Body<S>) bodies.get(rank));
      if (!member.isRemoved()) {
        members.add(member);
      }
    }
    return Collections.unmodifiableList(members);
  }

  private <S> WorldMember<S> memberOf(Body<S> body) {
    if (body.member == null) {
      body.member = new WorldMember<>(body, running);
    }
    return body.member;
  }

  private static Body<?> bodyOf(Member<?> member) {
    return ((WorldMember<?>) member).body;
  }

  @SuppressWarnings("unchecked") // Every simulated body of a world is a B.
  private B simulated(Body<?> body) {
    assert body.isSimulated();
    return (B) body;
  }

  /** Says which of an endpoint's world motors is running. */
  static final class Running {
    private @Nullable WorldMotorStep<?> step;

    WorldMotorStep<?> step() {
      if (step == null) {
        throw new IllegalStateException(
            "A WorldStep and its members can be used only inside a world motor's simulate().");
      }
      return step;
    }
  }

  /** What this motor has asked about one kind. */
  private final class KindView<S> {
    final EntityKind<S> kind;
    // The members, and the world's list from which they were made.
    @Nullable List<WorldMember<S>> members;
    private @Nullable List<Body<?>> source;
    @Nullable ChangeTracker<S> tracker;

    KindView(EntityKind<S> kind) {
      this.kind = kind;
    }

    @SuppressWarnings("ReferenceEquality") // The world makes a new list whenever one comes or goes.
    List<WorldMember<S>> members() {
      List<Body<?>> bodies = world.all(kind);
      if (members == null || source != bodies) {
        source = bodies;
        members = membersOf(bodies);
      }
      return members;
    }

    List<Member<S>> changed() {
      tracker = tracker == null ? new ChangeTracker<>() : tracker;
      return tracker.poll(members(), world.readOnlyRevision(), WorldMotorStep.this::memberOf);
    }

    void undo() {
      members = null;
      if (tracker != null) {
        tracker.doubtAll();
      }
    }
  }
}
