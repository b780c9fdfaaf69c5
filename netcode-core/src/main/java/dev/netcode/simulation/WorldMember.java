package dev.netcode.simulation;

import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Member;
import dev.netcode.game.PortableRandom;
import dev.netcode.game.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A body as world motors hold it. It keeps what the running motor has done to the body as a draft,
 * which {@link WorldMotorStep} applies or discards when the motor ends.
 */
final class WorldMember<S> implements Member<S> {
  final Body<S> body;
  // An endpoint's world motors share their members, and this says which of them is running.
  private final WorldMotorStep.Running running;

  // The rest is reset whenever a world motor ends.
  private boolean touched;
  private boolean written;
  private boolean removing;
  private int teleports;
  private int effects;
  private final List<EntityKind<?>> spawnedKinds = new ArrayList<>(0);
  private @Nullable StepRandom random;

  WorldMember(Body<S> body, WorldMotorStep.Running running) {
    this.body = body;
    this.running = running;
  }

  @Override
  public EntityId id() {
    return body.id();
  }

  @Override
  public S state() {
    return body.latestState();
  }

  @Override
  public boolean isPredicted() {
    return body.isSimulated();
  }

  @Override
  public boolean isRemoved() {
    return removing || !body.inWorld;
  }

  @Override
  public void set(S state) {
    write(state, false);
  }

  @Override
  public void teleport(S state) {
    write(state, true);
  }

  @Override
  public void remove() {
    WorldMotorStep<?> step = touch();
    if (!isRemoved()) {
      removing = true;
      step.removing(this);
    }
  }

  @Override
  public void emit(Object event) {
    WorldMotorStep<?> step = touch();
    try {
      countEffect();
      if (body.inWorld) {
        step.emitting(this, event, teleports);
      }
    } catch (IllegalArgumentException | IllegalStateException invalid) {
      step.fault(this, invalid);
    }
  }

  @Override
  public void spawn(Record state) {
    WorldMotorStep<?> step = touch();
    try {
      countEffect();
      EntityKind<Record> kind = step.catalog.kindOf(state);
      Record checked = kind.checked(state);
      if (body.inWorld && body.isSimulated()) {
        // Each motor numbers its spawns apart, so that one that spawns cannot renumber another's.
        int first = (step.index + 1) * Step.MAX_EFFECTS;
        step.spawning(
            body,
            kind,
            body.spawnOrigin().child(step.tick(), first + spawnedKinds.size()),
            body.nextSpawnKey(
                body.committedPress, kind, first + Collections.frequency(spawnedKinds, kind)),
            checked);
        spawnedKinds.add(kind);
      }
    } catch (IllegalArgumentException | IllegalStateException invalid) {
      step.fault(this, invalid);
    }
  }

  @Override
  public PortableRandom random() {
    WorldMotorStep<?> step = touch();
    if (random == null) {
      random = new StepRandom();
      random.reseed((int) StepRandom.seed(body.spawnOrigin().seed(), ~step.index), step.tick());
    }
    return random;
  }

  @Override
  public String toString() {
    return body.toString();
  }

  /** Says whether it has teleported since a moment at which it had done so this many times. */
  boolean hasTeleportedSince(int earlierTeleports) {
    return teleports != earlierTeleports;
  }

  /** Makes the draft the body's state, and says whether a simulated body has changed. */
  boolean commit(TickEffects<?> endpoint, long tick, boolean exact) {
    S state = state();
    body.setDraft(null);
    if (!body.isSimulated()) {
      if (written) {
        endpoint.changedDelayed(body, state, teleports > 0);
      }
      return false;
    }
    if (!written && body.nextSpawnCount == body.spawnCount()) {
      return false;
    }
    body.place(state, body.teleports() + Math.min(1, teleports));
    body.setSpawnCount(body.nextSpawnCount);
    body.lastWorldMotorTick = tick;
    body.lastInexactTick = exact ? body.lastInexactTick : tick;
    return true;
  }

  /** Forgets all that the motor which has ended did. */
  void reset() {
    body.setDraft(null);
    touched = false;
    written = false;
    removing = false;
    teleports = 0;
    effects = 0;
    spawnedKinds.clear();
    random = null;
  }

  private void write(S state, boolean teleport) {
    WorldMotorStep<?> step = running.step();
    if (isRemoved() || (!teleport && state().equals(state))) {
      return;
    }
    S checked;
    try {
      checked = body.kind().checked(state, state());
    } catch (IllegalArgumentException | ClassCastException invalid) {
      step.fault(this, invalid);
      return;
    }
    touch();
    written = true;
    teleports += teleport ? 1 : 0;
    body.setDraft(checked);
    step.written(this);
  }

  private void countEffect() {
    if (++effects > Step.MAX_EFFECTS) {
      throw new IllegalStateException(
          "A world motor may emit and spawn at most "
              + Step.MAX_EFFECTS
              + " times through one entity in one tick.");
    }
  }

  private WorldMotorStep<?> touch() {
    WorldMotorStep<?> step = running.step();
    if (!touched) {
      touched = true;
      body.nextSpawnCount = body.spawnCount();
      step.touched(this);
    }
    return step;
  }
}
