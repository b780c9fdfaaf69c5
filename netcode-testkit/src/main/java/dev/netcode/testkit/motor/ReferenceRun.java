package dev.netcode.testkit.motor;

import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.Mismatch;
import dev.netcode.bridge.RecordType.Precision;
import dev.netcode.bridge.RecordingFile;
import dev.netcode.bridge.TickResult;
import dev.netcode.bridge.TrialEntity;
import dev.netcode.bridge.TrialWorld;
import dev.netcode.field.EntityId;
import dev.netcode.report.Correction;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The first run of the motors from the starting world, as a server would make it. It keeps a deep
 * copy of every tick, with which the other checks compare their reruns.
 */
final class ReferenceRun implements AutoCloseable {
  /** The id of the entity that gets the inputs. */
  static final long SUBJECT = 1;

  // Spawns beyond this many are removed, so that a motor cannot fill the world.
  private static final int MAX_SPAWNED = 200;
  private static final int TICKS_AFTER_REMOVAL = 60;

  /** A tick, with the world before it. */
  record Frame(long tick, List<TrialEntity> world, RecordingFile.Tick recorded) {
    TickResult result() {
      return recorded.result();
    }
  }

  final GameModel<?> game;
  final List<Frame> frames = new ArrayList<>();
  final List<TrialEntity> start;

  /** The world that holds the very objects that the motors returned. */
  final TrialWorld original;

  private final long seed;
  // No motor sees the states of this world, so none can change them in place.
  private final TrialWorld copy;
  private final List<TickResult> originalResults = new ArrayList<>();

  ReferenceRun(GameModel<?> game, List<Record> states, long seed, long firstTick) {
    this.game = game;
    this.seed = seed;
    original = new TrialWorld(game);
    copy = new TrialWorld(game);
    for (Record state : states) {
      original.spawn(state, firstTick - 1, seed + firstTick);
      copy.spawn(copyOf(state), firstTick - 1, seed + firstTick);
    }
    start = copy.entities();
  }

  /** Says whether an entity is the subject, or descends from it. */
  static boolean isOwn(TrialEntity entity) {
    return entity.origin() == SUBJECT;
  }

  /** Runs up to a tick, or until soon after the subject is removed. */
  @Nullable MotorProblem play(InputGenerator<?> inputs, long firstTick, long lastTick) {
    int ticksLeft = TICKS_AFTER_REMOVAL;
    MotorProblem problem = findAltered(Cause.UNSTABLE_RECORD, firstTick, start);
    for (long tick = firstTick; problem == null && tick <= lastTick && ticksLeft > 0; tick++) {
      boolean alive = original.contains(SUBJECT);
      ticksLeft -= alive ? 0 : 1;
      problem = play(tick, alive ? Map.of(SUBJECT, inputs.next()) : Map.of());
    }
    return problem != null ? problem : findRewritten();
  }

  /** Closes the motors of the first run. The frames stay. */
  @Override
  public void close() {
    original.close();
  }

  MotorProblem problem(Cause cause, String evidence, long tick, Mismatch found) {
    TrialEntity entity = found.entity();
    return new MotorProblem(
        cause,
        evidence,
        tick,
        nameOf(found.worldMotor()),
        new EntityId(entity.id()),
        found.field(),
        found.expected(),
        found.actual(),
        entity.state(),
        entity.input(),
        seed,
        found.thrown());
  }

  /** Describes a problem for which no two values were compared. */
  MotorProblem problem(
      Cause cause,
      String evidence,
      long tick,
      int worldMotor,
      TrialEntity entity,
      String field,
      @Nullable Throwable thrown) {
    return new MotorProblem(
        cause,
        evidence,
        tick,
        nameOf(worldMotor),
        new EntityId(entity.id()),
        field,
        null,
        null,
        entity.state(),
        entity.input(),
        seed,
        thrown);
  }

  /** Describes a fault of a tick, with the cause to give unless it is an invalid state. */
  MotorProblem problem(
      Cause cause,
      String circumstance,
      long tick,
      List<TrialEntity> world,
      TickResult.Fault fault) {
    Throwable thrown = fault.thrown();
    TrialEntity entity =
        Objects.requireNonNullElse(fault.entity(), (world.isEmpty() ? start : world).get(0));
    if (EntityType.isInvalidState(thrown)) {
      String refusal = String.valueOf(thrown.getMessage());
      String prefix = entity.state().getClass().getSimpleName() + ".";
      String field = refusal.startsWith(prefix) ? refusal.substring(prefix.length()) : "";
      return problem(
          Cause.INVALID_STATE,
          refusal + circumstance,
          tick,
          fault.worldMotor(),
          entity,
          field.replaceFirst(" .*", ""),
          null);
    }
    StackTraceElement[] trace = thrown.getStackTrace();
    String evidence = thrown + (trace.length > 0 ? " at " + trace[0] : "") + circumstance;
    return problem(cause, evidence, tick, fault.worldMotor(), entity, "", thrown);
  }

  private String nameOf(int worldMotor) {
    return worldMotor == 0
        ? ""
        : "World motor %d (%s)".formatted(worldMotor, new MotorCode(game, worldMotor).name());
  }

  private @Nullable MotorProblem play(long tick, Map<Long, Object> inputs) {
    inputs.forEach(original::setInput);
    inputs.forEach(copy::setInput);
    List<TrialEntity> before = copy.entities();
    TickResult result = original.attempt(tick);
    MotorProblem mutation = findAltered(Cause.MUTATED_STATE, tick, before);
    if (mutation != null) {
      return mutation;
    }
    if (!result.faults().isEmpty()) {
      return problem(Cause.THROWS, "", tick, before, result.faults().get(0));
    }
    TickResult copied = result.mapStates(this::copyOf);
    Mismatch altered = copy.compare(result, copied);
    if (altered != null) {
      return problem(Cause.UNSTABLE_RECORD, "a copy of its result differs", tick, altered);
    }
    original.apply(result);
    copy.apply(copied);
    List<Long> excess =
        copy.entities().stream()
            .skip((long) start.size() + MAX_SPAWNED)
            .map(TrialEntity::id)
            .toList();
    excess.forEach(original::remove);
    excess.forEach(copy::remove);
    frames.add(new Frame(tick, before, new RecordingFile.Tick(inputs, copied, excess)));
    originalResults.add(result);
    return null;
  }

  /** Finds a state in the original world that is no longer equal to its copy. */
  private @Nullable MotorProblem findAltered(Cause cause, long tick, List<TrialEntity> copies) {
    for (TrialEntity entity : copies) {
      Object given = original.entity(entity.id()).state();
      for (Correction.Field field : game.kindOf(given).differences(entity.state(), given)) {
        if (!Objects.deepEquals(field.predicted(), field.actual())) {
          Mismatch altered =
              new Mismatch(entity, 0, field.name(), field.predicted(), field.actual(), null);
          return problem(
              cause, "the state given to the motor differs from its copy", tick, altered);
        }
      }
    }
    return null;
  }

  /** Finds a state that changed after it had left the world, as when a motor reuses its lists. */
  private @Nullable MotorProblem findRewritten() {
    for (int index = 0; index < frames.size(); index++) {
      Frame frame = frames.get(index);
      copy.load(frame.world());
      Mismatch altered = copy.compare(frame.result(), originalResults.get(index));
      if (altered != null) {
        String evidence = "this tick's result changed in a later tick";
        return problem(Cause.MUTATED_STATE, evidence, frame.tick(), altered);
      }
    }
    return null;
  }

  private Object copyOf(Object state) {
    return game.kindOf(state).copy(Precision.EXACT, state);
  }
}
