package dev.netcode.testkit.motor;

import dev.netcode.testkit.motor.MotorCode.Method;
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
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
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
              + "|java/util/(Date\\.<init>\\(\\)|Calendar\\.getInstance).*");
  private static final Pattern RANDOM_CALL =
      Pattern.compile(
          "java/lang/(Strict)?Math\\.random.*|java/util/(Splittable)?Random\\.<init>\\(\\)V"
              + "|java/util/concurrent/ThreadLocalRandom\\..*|java/security/SecureRandom\\..*"
              + "|java/util/UUID\\.randomUUID.*|java/util/Collections\\.shuffle\\([^;]*;\\)V"
              + "|java/util/random/RandomGenerator\\.(getDefault|of)\\(.*");

  // Even a seeded generator moves on with each call, and a rewind does not take it back.
  private static final Pattern GENERATOR =
      Pattern.compile("Ljava/\\w+/(Splittable|Secure)?Random;");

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
      if (seen.add(method)) {
        code.visit(method, MethodScanner::new);
      }
    }
  }

  private final class MethodScanner extends MethodVisitor {
    private final Method method;

    MethodScanner(Method method) {
      super(Opcodes.ASM9);
      this.method = method;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      String call = owner + "." + name + descriptor;
      reseeds |= call.startsWith("java/util/Random.setSeed");
      if (CLOCK.matcher(call).matches()) {
        note(Cause.WALL_CLOCK, "calls", owner, name);
      } else if (RANDOM_CALL.matcher(call).matches()) {
        note(Cause.RANDOMNESS, "calls", owner, name);
      } else {
        pending.add(new Method(owner, name, descriptor));
      }
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      for (Object argument : arguments) {
        if (argument instanceof Handle body && body.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
          visitMethodInsn(0, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        }
      }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      if (method.name().startsWith("<")) {
        return;
      }
      if (GENERATOR.matcher(descriptor).matches()) {
        note(Cause.RANDOMNESS, "uses", owner, name);
      } else if (opcode == Opcodes.PUTSTATIC) {
        note(Cause.STATIC_STATE, "sets", owner, name);
      } else if (opcode == Opcodes.PUTFIELD && owner.equals(Type.getInternalName(motorClass))) {
        note(Cause.INSTANCE_STATE, "sets", owner, name);
      }
    }

    private void note(Cause cause, String verb, String owner, String member) {
      found.putIfAbsent(
          cause, method.shortName() + " " + verb + " " + MotorCode.shortName(owner, member));
    }
  }
}
