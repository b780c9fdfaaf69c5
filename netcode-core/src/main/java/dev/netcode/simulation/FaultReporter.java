package dev.netcode.simulation;

import dev.netcode.field.EntityId;
import dev.netcode.game.GameFault;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs and reports what game code throws, so that an exception does not stop the endpoint. */
public final class FaultReporter {
  private static final Logger LOG = LoggerFactory.getLogger(FaultReporter.class);
  private static final int SECONDS_BETWEEN_LOGS = 5;

  private final List<Consumer<GameFault>> listeners;
  private final int ticksBetweenLogs;
  private final List<GameFault> held = new ArrayList<>();
  private final List<OpenMotor> openMotors = new ArrayList<>();
  private boolean holding;
  private long nextLogTick = Long.MIN_VALUE;
  private volatile long count;

  public FaultReporter(int tickRate, List<Consumer<GameFault>> listeners) {
    this.listeners = List.copyOf(listeners);
    ticksBetweenLogs = SECONDS_BETWEEN_LOGS * tickRate;
  }

  /** Reports a throwable, or throws it on if the JVM itself is failing. */
  public void report(String culprit, EntityId entity, long tick, Throwable thrown) {
    throwIfFatal(thrown);
    GameFault fault = new GameFault(culprit, entity, tick, printable(thrown));
    long total = count + 1;
    count = total;
    log(fault, total);
    if (holding) {
      held.add(fault);
    } else {
      tell(fault);
    }
  }

  /**
   * Holds reports back until {@link #release}, because a listener may change the world while the
   * motors are reading it.
   */
  public void hold() {
    holding = true;
  }

  public void release() {
    holding = false;
    for (int index = 0; index < held.size(); index++) {
      tell(held.get(index));
    }
    held.clear();
  }

  private void tell(GameFault fault) {
    for (Consumer<GameFault> listener : listeners) {
      try {
        listener.accept(fault);
      } catch (Throwable again) {
        throwIfFatal(again);
        log(
            new GameFault("The onFault hook", fault.entity(), fault.tick(), printable(again)),
            count);
      }
    }
  }

  /** Calls each hook, and says whether all of them returned. */
  public <T> boolean call(
      String culprit, List<? extends Consumer<? super T>> hooks, T subject, long tick) {
    boolean returned = true;
    for (int index = 0; index < hooks.size(); index++) {
      try {
        hooks.get(index).accept(subject);
      } catch (Throwable thrown) {
        EntityId entity = subject instanceof Subject about ? about.entity() : EntityId.NONE;
        String named = subject instanceof Subject ? culprit + " for " + subject : culprit;
        report(named, entity, tick, thrown);
        returned = false;
      }
    }
    return returned;
  }

  /** Returns how many were reported. Any thread may call this. */
  public long count() {
    return count;
  }

  /** Has {@link #closeMotors} close a motor, once however many kinds it serves. */
  void closeLater(String name, AutoCloseable motor) {
    if (openMotors.stream().noneMatch(open -> open.motor() == motor)) {
      openMotors.add(new OpenMotor(name, motor));
    }
  }

  /** Closes the endpoint's motors, newest first, and reports what they throw. */
  public void closeMotors(long tick) {
    while (!openMotors.isEmpty()) {
      OpenMotor open = openMotors.remove(openMotors.size() - 1);
      try {
        open.motor().close();
      } catch (Throwable thrown) {
        report("Closing " + open.name(), EntityId.NONE, tick, thrown);
      }
    }
  }

  /** An exception's message is game code too, and may throw when a report asks for it. */
  private static Throwable printable(Throwable thrown) {
    try {
      var unused = thrown.toString();
      return thrown;
    } catch (Throwable again) {
      throwIfFatal(again);
      Throwable substitute =
          new IllegalStateException(thrown.getClass().getName() + ", whose message throws");
      substitute.setStackTrace(thrown.getStackTrace());
      return substitute;
    }
  }

  static void throwIfFatal(Throwable thrown) {
    if (thrown instanceof VirtualMachineError fatal && !(thrown instanceof StackOverflowError)) {
      throw fatal;
    }
  }

  private void log(GameFault fault, long total) {
    if (fault.tick() >= nextLogTick) {
      nextLogTick = fault.tick() + ticksBetweenLogs;
      LOG.error("{} (faults so far: {})", fault.getMessage(), total, fault.getCause());
    }
  }

  private record OpenMotor(String name, AutoCloseable motor) {}

  /** A hook's argument that a report should name, by its {@code toString()}. */
  public interface Subject {
    EntityId entity();
  }
}
