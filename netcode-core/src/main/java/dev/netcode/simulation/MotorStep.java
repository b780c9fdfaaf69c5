package dev.netcode.simulation;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.game.PortableRandom;
import dev.netcode.game.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Step} that an endpoint passes to every motor. It queues spawns, removals and events
 * until the tick ends, so that all motors read the same world.
 */
final class MotorStep<B extends Body<?>> implements Step {
  private final Catalog<?> catalog;
  private final SimulatedWorld<B> world;
  private final TickEffects<B> endpoint;
  private final float dt;
  private final StepRandom random = new StepRandom();
  private final List<Consumer<TickEffects<B>>> deferred = new ArrayList<>();
  private @Nullable B body;
  private long tick;
  private int firstDeferred;
  private final List<EntityKind<?>> spawnedKinds = new ArrayList<>();
  private boolean seeded;
  private boolean removing;
  // True while a motor is only being tried, outside any tick.
  boolean attempting;

  MotorStep(Catalog<?> catalog, SimulatedWorld<B> world, TickEffects<B> endpoint) {
    this.endpoint = endpoint;
    this.catalog = catalog;
    this.world = world;
    dt = 1f / catalog.tickRate();
  }

  void begin(B newBody, long newTick) {
    body = newBody;
    tick = newTick;
    firstDeferred = deferred.size();
    spawnedKinds.clear();
    seeded = false;
    removing = false;
    newBody.teleporting = false;
    newBody.nextSpawnCount = newBody.spawnCount();
  }

  /** Forgets what the current motor asked for. */
  void abandon() {
    deferred.subList(firstDeferred, deferred.size()).clear();
    body().teleporting = false;
    body().nextSpawnCount = body().spawnCount();
    body = null;
  }

  void finishTick() {
    body = null;
    for (int index = 0; index < deferred.size(); index++) {
      deferred.get(index).accept(endpoint);
    }
    deferred.clear();
  }

  @Override
  public float dt() {
    return dt;
  }

  @Override
  public long tick() {
    return tick;
  }

  @Override
  public EntityId self() {
    return body().id();
  }

  @Override
  @SuppressWarnings("unchecked") // The world files each body under its own kind.
  public <S> List<Entity<S>> entities(Class<S> kind) {
    body().lastReadOthersTick = tick;
    return (List<Entity<S>>) (List<?>) world.all(catalog.kind(kind));
  }

  @Override
  public <S> @Nullable S find(EntityId id, Class<S> kind) {
    body().lastReadOthersTick = tick;
    Body<S> found = world.find(id.value(), catalog.kind(kind));
    return found == null ? null : found.state();
  }

  @Override
  @SuppressWarnings("unchecked") // The world files each body under its own kind.
  public <S> List<Entity<S>> near(Class<S> kind, double x, double y, double z, float distance) {
    body().lastReadOthersTick = tick;
    return (List<Entity<S>>)
        (List<?>) Collections.unmodifiableList(world.near(catalog.kind(kind), x, y, z, distance));
  }

  @Override
  public <S> List<Entity<S>> seen(Class<S> kind) {
    List<Entity<S>> present = entities(kind);
    return Objects.requireNonNullElse(
        attempting ? null : endpoint.seenBy(body(), catalog.kind(kind)), present);
  }

  @Override
  public PortableRandom random() {
    if (!seeded) {
      seeded = true;
      random.reseed(body().spawnOrigin().seed(), tick);
    }
    return random;
  }

  @Override
  public void emit(Object event) {
    B emitter = body();
    byte[] encoded = catalog.events().encode(event, MAX_EVENT_BYTES);
    Object rounded = catalog.events().decode(encoded, 0, encoded.length);
    boolean afterTeleport = emitter.teleporting;
    Object stateBefore = emitter.state();
    defer(
        effects -> {
          // An event that comes before a teleport happens at the place that the entity left.
          if (emitter.teleporting && !afterTeleport) {
            emitter.whileAt(stateBefore, () -> effects.emitted(emitter, rounded, encoded));
          } else {
            effects.emitted(emitter, rounded, encoded);
          }
        });
  }

  @Override
  public void spawn(Record state) {
    B parent = body();
    EntityKind<Record> kind = catalog.kindOf(state);
    Record checked = kind.checked(state);
    SpawnOrigin spawnOrigin = parent.spawnOrigin().child(tick, spawnedKinds.size());
    int key = parent.nextSpawnKey(parent.press(), kind, Collections.frequency(spawnedKinds, kind));
    spawnedKinds.add(kind);
    defer(effects -> effects.spawned(parent, kind, spawnOrigin, key, checked));
  }

  @Override
  public void remove() {
    B removed = body();
    if (!removing) {
      removing = true;
      deferred.add(effects -> effects.removed(removed));
    }
  }

  @Override
  public void teleport() {
    body().teleporting = true;
  }

  private void defer(Consumer<TickEffects<B>> effect) {
    if (deferred.size() - firstDeferred - (removing ? 1 : 0) >= MAX_EFFECTS) {
      throw new IllegalStateException(
          "A motor may emit and spawn at most " + MAX_EFFECTS + " times in one tick.");
    }
    deferred.add(effect);
  }

  private B body() {
    if (body == null) {
      throw new IllegalStateException("A Step is valid only inside simulate(). Do not keep it.");
    }
    return body;
  }
}
