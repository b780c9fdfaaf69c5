package dev.netcode.testkit.motor;

import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.RecordingFile;
import dev.netcode.bridge.TrialEntity;
import dev.netcode.game.Game;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import dev.netcode.testkit.replay.Divergence;
import dev.netcode.testkit.replay.Replay;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a game's motors are pure functions: {@code MotorCheck.of(game, start).verify()}. It
 * drives one entity with generated inputs, runs every tick again after rewinds and on fresh motors,
 * and compares states, events, spawns, removals and teleports bit for bit. It also runs them as a
 * client would, with provisional ids without others' hidden fields, and on a part of the world.
 * World motors are checked too, and one that is not exact must agree within the fields' tolerances.
 * Immutable.
 */
public final class MotorCheck {
  private static final int DEFAULT_TICKS = 3000;
  private static final int MAX_TICKS = 1_000_000;
  private static final int RUNS = 5;

  private final GameModel<?> model;
  private final List<Record> states;
  private final long seed;
  private final int ticks;
  private final boolean allowsSuspectCalls;
  private final float interestRadius;

  private MotorCheck(
      GameModel<?> model,
      List<Record> states,
      long seed,
      int ticks,
      boolean allowsSuspectCalls,
      float interestRadius) {
    this.interestRadius = interestRadius;
    this.model = model;
    this.states = states;
    this.seed = seed;
    this.ticks = ticks;
    this.allowsSuspectCalls = allowsSuspectCalls;
  }

  /**
   * Sets up a check. The motors of the others, and of whatever is spawned, are checked too, and so
   * are the world motors.
   *
   * @param start the entity that gets the inputs. Its id is 1.
   * @param others entities for its motor to read, with ids from 2 and blank inputs. None has the
   *     same owner as another.
   */
  public static MotorCheck of(Game<?> game, Record start, Record... others) {
    GameModel<?> model = new GameModel<>(game);
    if (model.kindOf(start).motors() == null && model.worldMotors().isEmpty()) {
      throw new IllegalArgumentException(
          start.getClass().getSimpleName() + " has no motor to check. Start with a kind that has.");
    }
    List<Record> states =
        Stream.concat(Stream.of(start), Stream.of(others))
            .map(state -> (Record) model.kindOf(state).checked(state))
            .toList();
    return new MotorCheck(model, states, 0, DEFAULT_TICKS, false, Float.POSITIVE_INFINITY);
  }

  /** Returns a check with another seed for its inputs and rewinds. The default is 0. */
  public MotorCheck seed(long newSeed) {
    return new MotorCheck(model, states, newSeed, ticks, allowsSuspectCalls, interestRadius);
  }

  /**
   * Returns a check of another length, from 1 to 1,000,000 ticks. The default is 3,000. The world
   * starts afresh after each fifth of them.
   */
  public MotorCheck ticks(int count) {
    if (count < 1 || count > MAX_TICKS) {
      throw new IllegalArgumentException(
          "The count of ticks is %d. Use 1 to %d.".formatted(count, MAX_TICKS));
    }
    return new MotorCheck(model, states, seed, count, allowsSuspectCalls, interestRadius);
  }

  /**
   * Returns a check that lets a motor read a clock, draw random numbers of its own or call {@code
   * Math.sin} and its kin, as for profiling, if no result differs.
   */
  public MotorCheck allowSuspectCalls() {
    return new MotorCheck(model, states, seed, ticks, true, interestRadius);
  }

  /**
   * Returns a check that also runs each tick without the entities beyond a distance from the first,
   * which finds rules about the whole world. Give the server's interest radius, and start with some
   * entities beyond it.
   */
  public MotorCheck interestRadius(float radius) {
    if (!(radius > 0)) {
      throw new IllegalArgumentException("The interest radius is " + radius + ". Use more than 0.");
    }
    if (!model.kindOf(states.get(0)).hasPosition()) {
      throw new IllegalArgumentException(
          states.get(0).getClass().getSimpleName()
              + " has no position to measure a radius from. Mark one with @Position.");
    }
    return new MotorCheck(model, states, seed, ticks, allowsSuspectCalls, radius);
  }

  /** Runs the check, and returns the first problem. */
  public Optional<MotorProblem> findProblem() {
    InputGenerator<?> inputs = new InputGenerator<>(model.input(), seed);
    Set<EntityType<?>> inspected = new HashSet<>();
    MotorProblem suspectCall = null;
    for (long tick = 1; tick <= ticks; ) {
      try (ReferenceRun run = new ReferenceRun(model, states, seed, tick)) {
        MotorProblem problem = run.play(inputs, tick, Math.min(ticks, tick + (ticks - 1) / RUNS));
        // An impure motor may show before the tick at which the first run failed.
        MotorProblem earlier =
            problem == null || problem.first() == null
                ? new RerunCheck(run, seed + tick).findProblem()
                : null;
        if (earlier != null || problem != null) {
          return Optional.ofNullable(earlier != null ? earlier : problem);
        }
        problem = new ClientViewCheck(run, seed + tick).findProblem();
        if (problem == null) {
          problem = new PartialWorldCheck(run, seed + tick, interestRadius).findProblem();
        }
        if (problem != null) {
          return Optional.of(problem);
        }
        if (suspectCall == null && !allowsSuspectCalls) {
          suspectCall = findSuspectCall(run, inspected);
        }
        if (suspectCall == null && !allowsSuspectCalls && tick == 1) {
          suspectCall = findSuspectCallInWorldMotors(run);
        }
        tick += run.frames.size();
      }
    }
    return Optional.ofNullable(suspectCall);
  }

  /**
   * Runs the check.
   *
   * @throws AssertionError that describes the first problem and its fix
   */
  public void verify() {
    refuse(findProblem().orElse(null));
  }

  /**
   * Verifies the motors, and saves one run of them as a golden trace. That is a recording, which
   * {@link Replay} opens too.
   *
   * @throws UncheckedIOException if the file exists or cannot be written
   */
  public void saveTrace(Path file) {
    verify();
    ReferenceRun run = new ReferenceRun(model, states, seed, 1);
    try (run) {
      refuse(run.play(new InputGenerator<>(model.input(), seed), 1, ticks));
    }
    try (OutputStream out = create(file)) {
      RecordingFile.write(
          model, run.start, run.frames.stream().map(ReferenceRun.Frame::recorded).toList(), out);
    } catch (IOException failure) {
      throw new UncheckedIOException(file + " cannot be created: " + failure, failure);
    }
  }

  /**
   * Runs today's motors, on this JDK and CPU, through a saved trace or any whole recording.
   *
   * @throws AssertionError naming the first tick, entity and field that differ, or if the file is
   *     not whole
   */
  public static void verifyTrace(Game<?> game, Path file) {
    try (Replay<?> replay = Replay.open(game, file)) {
      Divergence divergence = replay.findDivergence().orElse(null);
      if (divergence != null) {
        throw new AssertionError(
            divergence
                + "\n  If the motor is meant to have changed, save the trace again. If not, look"
                + " for what differs between JVMs: Math.sin and its kin (use StrictMath), an"
                + " enum's hashCode, the order of a hash set, Set.of or Map.of, or a"
                + " constant that is drawn at random.",
            divergence.thrown());
      }
      if (replay.ending() != Replay.Ending.CLOSED) {
        throw new AssertionError(
            "%s ends early, at tick %d. Save it again.".formatted(file, replay.lastTick()));
      }
    }
  }

  private @Nullable MotorProblem findSuspectCall(ReferenceRun run, Set<EntityType<?>> inspected) {
    for (ReferenceRun.Frame frame : run.frames) {
      for (TrialEntity entity : frame.world()) {
        EntityType<?> kind = model.kindOf(entity.state());
        MotorProblem problem =
            kind.motors() != null && inspected.add(kind)
                ? scan(run, new MotorCode(kind), 0, entity)
                : null;
        if (problem != null) {
          return problem;
        }
      }
    }
    return null;
  }

  private @Nullable MotorProblem findSuspectCallInWorldMotors(ReferenceRun run) {
    MotorProblem problem = null;
    for (int number = 1; problem == null && number <= model.worldMotors().size(); number++) {
      problem = scan(run, new MotorCode(model, number), number, run.start.get(0));
    }
    return problem;
  }

  private static @Nullable MotorProblem scan(
      ReferenceRun run, MotorCode code, int worldMotor, TrialEntity entity) {
    ImpurityScanner impurities = new ImpurityScanner(code);
    Cause cause = impurities.certainCause();
    if (cause != null) {
      String evidence =
          impurities.of(cause)
              + ", though no result differed yet. If none can, use allowSuspectCalls()";
      return run.problem(cause, evidence, 0, worldMotor, entity, "", null);
    }
    String call = code.isExact() ? InexactMathScanner.find(code) : null;
    if (call == null) {
      return null;
    }
    String evidence = call + ". If no result depends on that, use allowSuspectCalls()";
    return run.problem(Cause.INEXACT_MATH, evidence, 0, worldMotor, entity, "", null);
  }

  private static OutputStream create(Path file) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    return Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
  }

  private static void refuse(@Nullable MotorProblem problem) {
    if (problem != null) {
      throw new AssertionError(problem.toString(), problem.thrown());
    }
  }
}
