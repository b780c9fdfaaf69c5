package dev.netcode.testkit.motor;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.game.GameFault;
import dev.netcode.recording.WorldChange;
import dev.netcode.schema.Schema;
import dev.netcode.simulation.SpawnOrigin;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import dev.netcode.testkit.stage.Mismatch;
import dev.netcode.testkit.stage.TrialEntity;
import dev.netcode.testkit.stage.TrialWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A first run from the starting world, as a server makes it, with a safe copy of every tick. */
final class ReferenceRun implements AutoCloseable {
  static final long SUBJECT = 1;
  private static final int MAX_SPAWNED = 200;
  private static final int TICKS_AFTER_REMOVAL = 60;

  /**
   * A tick.
   *
   * @param world the world before it, with its input
   * @param culls the removals that keep a motor from spawning without bound
   */
  record Frame(
      long tick,
      List<WorldChange> inputs,
      List<WorldChange> world,
      List<WorldChange> results,
      List<WorldChange> culls) {}

  final List<Frame> frames = new ArrayList<>();
  final List<WorldChange> start = new ArrayList<>();

  /** Holds the very objects that its motors returned. */
  final TrialWorld original;

  private final Catalog<?> catalog;
  private final long seed;
  private final TrialWorld copy;
  private final List<List<WorldChange>> returned = new ArrayList<>();

  ReferenceRun(Catalog<?> catalog, List<Record> states, long seed, long firstTick) {
    this.catalog = catalog;
    this.seed = seed;
    original = new TrialWorld(catalog);
    copy = new TrialWorld(catalog);
    for (Record state : states) {
      long id = SUBJECT + start.size();
      SpawnOrigin spawnOrigin = SpawnOrigin.root(id, firstTick - 1, seed + firstTick);
      WorldChange spawn = new WorldChange.Spawned(id, 0, spawnOrigin, state, 0);
      original.apply(List.of(spawn));
      start.add(copyOf(spawn));
    }
    copy.apply(start);
  }

  /** Runs up to a tick, or until soon after the subject is gone. */
  @Nullable MotorProblem play(InputGenerator<?> inputs, long firstTick, long lastTick) {
    int ticksLeft = TICKS_AFTER_REMOVAL;
    MotorProblem problem = findAltered(Cause.UNSTABLE_RECORD, firstTick);
    for (long tick = firstTick; problem == null && tick <= lastTick && ticksLeft > 0; tick++) {
      boolean alive = original.find(SUBJECT) != null;
      ticksLeft -= alive ? 0 : 1;
      problem =
          play(tick, alive ? List.of(new WorldChange.Driven(SUBJECT, inputs.next())) : List.of());
    }
    return problem != null ? problem : findRewritten();
  }

  /** Closes the motors of the first run. The frames stay. */
  @Override
  public void close() {
    original.close();
  }

  MotorProblem problem(
      Cause cause, String evidence, long tick, TrialWorld stage, Mismatch mismatch) {
    TrialEntity<?> actor = stage.actor(mismatch.entity());
    return new MotorProblem(
        cause,
        evidence,
        tick,
        actor.id(),
        mismatch.field(),
        mismatch.expected(),
        mismatch.actual(),
        actor.state(),
        inputOf(actor),
        seed,
        null);
  }

  MotorProblem problem(
      Cause cause,
      String evidence,
      long tick,
      TrialEntity<?> actor,
      String field,
      @Nullable Throwable thrown) {
    return new MotorProblem(
        cause,
        evidence,
        tick,
        actor.id(),
        field,
        null,
        null,
        actor.state(),
        inputOf(actor),
        seed,
        thrown);
  }

  /** Describes what a motor threw, on a stage that stands before the tick. */
  MotorProblem problem(GameFault fault, TrialWorld stage) {
    Throwable thrown = Objects.requireNonNull(fault.getCause());
    TrialEntity<?> actor = stage.actor(fault.entity().value());
    StackTraceElement[] trace = thrown.getStackTrace();
    if (trace.length > 0 && trace[0].getClassName().equals(EntityKind.class.getName())) {
      String refusal = String.valueOf(thrown.getMessage());
      String prefix = actor.kind().name() + ".";
      String field = refusal.startsWith(prefix) ? refusal.substring(prefix.length()) : "";
      return problem(
          Cause.INVALID_STATE, refusal, fault.tick(), actor, field.replaceFirst(" .*", ""), null);
    }
    String evidence = thrown + (trace.length > 0 ? " at " + trace[0] : "");
    return problem(Cause.THROWS, evidence, fault.tick(), actor, "", thrown);
  }

  private @Nullable MotorProblem play(long tick, List<WorldChange> inputs) {
    original.apply(inputs);
    copy.apply(inputs);
    TrialWorld.Trial trial = original.attempt(tick);
    MotorProblem mutation = findAltered(Cause.MUTATED_STATE, tick);
    if (mutation != null) {
      return mutation;
    }
    if (!trial.faults().isEmpty()) {
      return problem(trial.faults().get(0), copy);
    }
    List<WorldChange> results = trial.changes().stream().map(this::copyOf).toList();
    Mismatch altered = Mismatch.between(copy, trial.changes(), results);
    if (altered != null) {
      return problem(Cause.UNSTABLE_RECORD, "a copy of its result differs", tick, copy, altered);
    }
    List<WorldChange> world = copy.save();
    original.apply(trial.changes());
    copy.apply(results);
    List<WorldChange> culls =
        copy.actors().stream()
            .skip((long) start.size() + MAX_SPAWNED)
            .<WorldChange>map(actor -> new WorldChange.Removed(actor.id().value()))
            .toList();
    original.apply(culls);
    copy.apply(culls);
    frames.add(new Frame(tick, inputs, world, results, culls));
    returned.add(trial.changes());
    return null;
  }

  private @Nullable MotorProblem findAltered(Cause cause, long tick) {
    for (TrialEntity<?> actor : copy.actors()) {
      long id = actor.id().value();
      Mismatch altered = Mismatch.ofStates(catalog, id, actor.state(), original.actor(id).state());
      if (altered != null) {
        return problem(
            cause, "the state given to the motor differs from its copy", tick, copy, altered);
      }
    }
    return null;
  }

  /** Finds a state that changed after it had left the world, as when a motor reuses its lists. */
  private @Nullable MotorProblem findRewritten() {
    for (int index = 0; index < frames.size(); index++) {
      Frame frame = frames.get(index);
      copy.load(frame.world());
      Mismatch altered = Mismatch.between(copy, frame.results(), returned.get(index));
      if (altered != null) {
        String evidence = "this tick's result changed in a later tick";
        return problem(Cause.MUTATED_STATE, evidence, frame.tick(), copy, altered);
      }
    }
    return null;
  }

  private Object inputOf(TrialEntity<?> actor) {
    return Objects.requireNonNullElse(actor.input(), catalog.input().blank());
  }

  private WorldChange copyOf(WorldChange change) {
    if (change instanceof WorldChange.Moved move) {
      return new WorldChange.Moved(move.id(), copyOfState(move.state()), move.teleports());
    }
    if (change instanceof WorldChange.Spawned spawn) {
      return new WorldChange.Spawned(
          spawn.id(), spawn.parent(), spawn.spawnOrigin(), copyOfState(spawn.state()), 0);
    }
    return change;
  }

  /** Returns a state as a client would get it. */
  private Object copyOfState(Object state) {
    Schema<Object> schema = catalog.kindOf(state).schema();
    long[] lanes = new long[schema.exact().size()];
    schema.exact().pack(state, lanes, 0);
    return schema.exact().unpack(lanes, 0);
  }
}
