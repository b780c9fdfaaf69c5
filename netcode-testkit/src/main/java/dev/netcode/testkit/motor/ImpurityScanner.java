package dev.netcode.testkit.motor;

import dev.netcode.testkit.motor.MotorCode.Access;
import dev.netcode.testkit.motor.MotorCode.Call;
import dev.netcode.testkit.motor.MotorCode.Field;
import dev.netcode.testkit.motor.MotorCode.Method;
import dev.netcode.testkit.motor.MotorCode.Use;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Searches a motor's bytecode for clocks, randomness and mutable state. Reruns cannot tell these
 * causes apart, and miss a clock that changes only once a minute. The search follows direct calls
 * into the game's own classes.
 */
final class ImpurityScanner {
  private static final Pattern CLOCK =
      Pattern.compile(
          "java/lang/System\\.(currentTimeMillis|nanoTime).*|java/time/\\w+\\.now\\(.*"
              + "|java/time/(Clock|InstantSource)\\.(millis|instant).*"
              + "|java/util/(Date\\.<init>\\(\\)|Calendar\\.getInstance).*"
              + "|kotlin/time/(Clock\\$System\\.now|TimeSource\\$Monotonic\\.markNow).*");
  private static final Pattern RANDOM_CALL =
      Pattern.compile(
          "java/lang/(Strict)?Math\\.random.*|java/util/(Splittable)?Random\\.<init>\\(\\)V"
              + "|java/util/concurrent/ThreadLocalRandom\\..*|java/security/SecureRandom\\..*"
              + "|java/util/UUID\\.randomUUID.*|java/util/Collections\\.shuffle\\([^;]*;\\)V"
              + "|java/util/random/RandomGenerator\\.(getDefault|of)\\(.*"
              + "|kotlin/(collections|sequences)/\\w+\\.shuffled?\\([^;]*;?\\).*");

  // Even a seeded generator moves on with each call, and a rewind does not take it back.
  private static final Pattern GENERATOR =
      Pattern.compile("Ljava/\\w+/(Splittable|Secure)?Random;|Lkotlin/random/Random(\\$Default)?;");

  private final MotorCode code;
  private final Class<?> motorClass;
  private final Map<Cause, String> found = new EnumMap<>(Cause.class);
  private final Set<Method> seen = new HashSet<>();
  private final Deque<Method> pending = new ArrayDeque<>();
  private final @Nullable Cause certainCause;
  private boolean reseeds;

  ImpurityScanner(MotorCode code) {
    this.code = code;
    motorClass = code.motorClass();
    List<Method> entries = code.entries();
    follow(entries);
    boolean callsClock = found.containsKey(Cause.WALL_CLOCK);
    // A clock that is read at construction only helps to explain a difference that has shown.
    String owner = Type.getInternalName(motorClass);
    follow(List.of(new Method(owner, "<init>", null), new Method(owner, "<clinit>", null)));
    boolean drawsRandom = found.containsKey(Cause.RANDOMNESS) && !reseeds;
    if (entries.size() == 1 && (callsClock || drawsRandom)) {
      certainCause = callsClock ? Cause.WALL_CLOCK : Cause.RANDOMNESS;
    } else {
      certainCause = null;
    }
  }

  /** Returns the code that suggests a cause, or null. */
  @Nullable String of(Cause cause) {
    return found.get(cause);
  }

  /** Returns a clock or randomness that this very motor is known to use, or null. */
  @Nullable Cause certainCause() {
    return certainCause;
  }

  private void follow(List<Method> entries) {
    pending.addAll(entries);
    while (!pending.isEmpty()) {
      Method method = pending.remove();
      for (Use use : seen.add(method) ? code.usesOf(method) : List.<Use>of()) {
        if (use instanceof Call call) {
          scan(call);
        } else if (!method.name().startsWith("<")) {
          // Constructors and static initializers may set fields.
          scan((Access) use);
        }
      }
    }
  }

  private void scan(Call call) {
    Method to = call.to();
    String target = to.owner() + "." + to.name() + to.descriptor();
    reseeds |= target.startsWith("java/util/Random.setSeed");
    String evidence = call.from().shortName() + " calls " + to.shortName();
    if (CLOCK.matcher(target).matches()) {
      found.putIfAbsent(Cause.WALL_CLOCK, evidence);
    } else if (RANDOM_CALL.matcher(target).matches()) {
      found.putIfAbsent(Cause.RANDOMNESS, evidence);
    } else {
      pending.add(to);
    }
  }

  private void scan(Access access) {
    Field field = access.field();
    String user = access.from().shortName();
    String name = MotorCode.shortName(field.owner(), field.name());
    if (GENERATOR.matcher(field.descriptor()).matches()) {
      found.putIfAbsent(Cause.RANDOMNESS, user + " uses " + name);
    } else if (access.writes() && field.isStatic()) {
      found.putIfAbsent(Cause.STATIC_STATE, user + " sets " + name);
    } else if (access.writes() && field.owner().equals(Type.getInternalName(motorClass))) {
      found.putIfAbsent(Cause.INSTANCE_STATE, user + " sets " + name);
    }
  }
}
