package dev.netcode.simulation;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.ControlMode;
import dev.netcode.catalog.EntityKind;
import dev.netcode.game.AutonomousMotor;
import dev.netcode.game.Motor;
import dev.netcode.history.IdTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one tick of the motors, in the same way on the server, in prediction and in replay. */
public final class Simulator<B extends Body<?>> {
  private final SimulatedWorld<B> world;
  private final TickEffects<B> effects;
  private final FaultReporter faults;
  private final MotorStep<B> step;
  private final List<Motor<Object, Object>> motors = new ArrayList<>();
  private final List<WorldMotorStep<B>> worldMotors = new ArrayList<>();
  private final Object blankInput;

  /** Makes this endpoint's own motors, which {@link FaultReporter#closeMotors} closes. */
  public Simulator(
      Catalog<?> catalog, SimulatedWorld<B> world, TickEffects<B> effects, FaultReporter faults) {
    this.world = world;
    this.effects = effects;
    this.faults = faults;
    step = new MotorStep<>(catalog, world, effects);
    blankInput = catalog.input().blank();
    catalog.kinds().forEach(kind -> motors.add(newMotor(kind)));
    WorldMotorStep.Running running = new WorldMotorStep.Running();
    for (int index = 0; index < catalog.worldMotors().size(); index++) {
      worldMotors.add(new WorldMotorStep<>(catalog, index, world, effects, faults, running));
    }
  }

  /**
   * Runs every entity's motor on the world as it stands, applies their results, and then runs the
   * world motors one after another.
   */
  public void tick(long tick) {
    world.beginStep();
    IdTable<B> moving = world.moving;
    int count = moving.size();
    for (int rank = 0; rank < count; rank++) {
      B body = moving.at(rank);
      step.begin(body, tick);
      runMotor((Body<?>) body, tick);
    }
    for (int rank = 0; rank < count; rank++) {
      B body = moving.at(rank);
      if (body.commit()) {
        effects.changed(body);
      }
    }
    step.finishTick();
    for (int index = 0; index < worldMotors.size(); index++) {
      worldMotors.get(index).run(tick);
    }
  }

  /**
   * Returns what a body's motor would make of a state, or null if it would fail. Whatever else the
   * motor asks for is dropped. It must not be called during a tick.
   */
  public <S> @Nullable S attempt(
      B body, EntityKind<S> kind, S state, @Nullable Object input, long tick) {
    step.begin(body, tick);
    step.attempting = true;
    try {
      Object given = Objects.requireNonNullElse(input, blankInput);
      return kind.checked(motors.get(kind.index()).simulate(state, given, step), state);
    } catch (Throwable thrown) {
      FaultReporter.throwIfFatal(thrown);
      return null;
    } finally {
      step.attempting = false;
      step.abandon();
    }
  }

  private <S> void runMotor(Body<S> body, long tick) {
    S state = body.state();
    Object input = Objects.requireNonNullElse(body.input(), blankInput);
    try {
      Object next = motors.get(body.kind().index()).simulate(state, input, step);
      body.nextState = next == state ? state : body.kind().checked(next, state);
    } catch (Throwable thrown) {
      body.nextState = state;
      step.abandon();
      faults.report("The motor of " + body, body.id(), tick, thrown);
    }
  }

  @SuppressWarnings("unchecked") // Game.Builder pairs each control mode with its type of motor.
  private Motor<Object, Object> newMotor(EntityKind<?> kind) {
    Supplier<?> supplier = kind.motors();
    if (supplier == null) {
      return (state, input, step) -> state;
    }
    Object motor =
        Objects.requireNonNull(supplier.get(), "The motor of " + kind.name() + " is null.");
    if (motor instanceof AutoCloseable closeable) {
      faults.closeLater("the motor of " + kind.name(), closeable);
    }
    if (kind.controlMode() == ControlMode.INPUT) {
      return (Motor<Object, Object>) motor;
    }
    AutonomousMotor<Object> autonomous = (AutonomousMotor<Object>) motor;
    return (state, input, step) -> autonomous.simulate(state, step);
  }
}
