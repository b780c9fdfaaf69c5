package dev.netcode.testkit.motor;

import dev.netcode.catalog.Kind;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What a motor's bytecode suggests. From outside, a clock, a counter and a die all look alike, and
 * a clock that ticks once a minute does not show at all. It follows direct calls into classes from
 * the motor's own jar or folder.
 */
final class Clues {
  private static final Pattern CLOCK =
      Pattern.compile(
          "java/lang/System\\.(currentTimeMillis|nanoTime).*|java/time/\\w+\\.now\\(.*"
              + "|java/time/(Clock|InstantSource)\\.(millis|instant).*"
              + "|java/util/(Date\\.<init>\\(\\)|Calendar\\.getInstance).*");
  private static final Pattern DICE =
      Pattern.compile(
          "java/lang/(Strict)?Math\\.random.*|java/util/(Splittable)?Random\\.<init>\\(\\)V"
              + "|java/util/concurrent/ThreadLocalRandom\\..*|java/security/SecureRandom\\..*"
              + "|java/util/UUID\\.randomUUID.*|java/util/Collections\\.shuffle\\([^;]*;\\)V"
              + "|java/util/random/RandomGenerator\\.(getDefault|of)\\(.*");

  // Even a seeded one moves on with each call, and a rewind does not take it back.
  private static final Pattern GENERATOR =
      Pattern.compile("Ljava/\\w+/(Splittable|Secure)?Random;");

  /** A descriptor of null stands for every method of the name. */
  private record Method(String owner, String name, @Nullable String descriptor) {}

  private final Class<?> motorClass;
  private final Map<Cause, String> found = new EnumMap<>(Cause.class);
  private final Set<Method> seen = new HashSet<>();
  private final Deque<Method> pending = new ArrayDeque<>();
  private final @Nullable Cause certainCause;
  private boolean reseeds;

  Clues(Kind<?> kind) {
    Object motor = Objects.requireNonNull(kind.motors()).get();
    motorClass = motor.getClass();
    if (motor instanceof AutoCloseable closeable) {
      try {
        closeable.close();
      } catch (Exception ignored) {
        // This one never ran. The stages close motors of the same class, and log what they throw.
      }
    }
    List<Method> entries = entries(kind.schema().type());
    follow(entries);
    boolean callsClock = found.containsKey(Cause.WALL_CLOCK);
    // A clock that is read at construction only helps to explain a difference that has shown.
    String owner = Type.getInternalName(motorClass);
    follow(List.of(new Method(owner, "<init>", null), new Method(owner, "<clinit>", null)));
    boolean rollsDice = found.containsKey(Cause.RANDOMNESS) && !reseeds;
    if (entries.size() == 1 && (callsClock || rollsDice)) {
      certainCause = callsClock ? Cause.WALL_CLOCK : Cause.RANDOMNESS;
    } else {
      certainCause = null;
    }
  }

  /** Returns the code that suggests a cause, or null. */
  @Nullable String of(Cause cause) {
    return found.get(cause);
  }

  /** Returns a clock or dice that this very motor is known to use, or null. */
  @Nullable Cause certainCause() {
    return certainCause;
  }

  /** A lambda has no class file, so look for the places that make one for this state. */
  private List<Method> entries(Class<?> state) {
    if (!motorClass.isHidden()) {
      return List.of(new Method(Type.getInternalName(motorClass), "simulate", null));
    }
    List<Method> entries = new ArrayList<>();
    MethodVisitor sites =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitInvokeDynamicInsn(
              String name, String descriptor, Handle bootstrap, Object... arguments) {
            if (name.equals("simulate")
                && arguments.length > 2
                && arguments[1] instanceof Handle body
                && arguments[2] instanceof Type signature
                && signature.getReturnType().equals(Type.getType(state))) {
              entries.add(new Method(body.getOwner(), body.getName(), body.getDesc()));
            }
          }
        };
    String host = motorClass.getName().replaceFirst("\\$\\$Lambda.*", "").replace('.', '/');
    read(host, (name, descriptor) -> sites);
    return entries;
  }

  private void follow(List<Method> entries) {
    pending.addAll(entries);
    while (!pending.isEmpty()) {
      Method method = pending.remove();
      if (!seen.add(method)) {
        continue;
      }
      List<Body> bodies = new ArrayList<>();
      String superclass =
          read(
              method.owner(),
              (name, descriptor) -> {
                if (!name.equals(method.name())
                    || !descriptor.equals(
                        Objects.requireNonNullElse(method.descriptor(), descriptor))) {
                  return null;
                }
                bodies.add(new Body(method));
                return bodies.get(bodies.size() - 1);
              });
      if (bodies.isEmpty() && superclass != null) {
        pending.add(new Method(superclass, method.name(), method.descriptor()));
      }
    }
  }

  /** Visits the methods of one of the game's own classes, and returns its superclass. */
  private @Nullable String read(
      String owner, BiFunction<String, String, @Nullable MethodVisitor> visitors) {
    try {
      Class<?> type = Class.forName(owner.replace('/', '.'), false, motorClass.getClassLoader());
      if (!Objects.equals(
          type.getProtectionDomain().getCodeSource(),
          motorClass.getProtectionDomain().getCodeSource())) {
        return null;
      }
      try (InputStream bytes = type.getResourceAsStream("/" + owner + ".class")) {
        ClassReader reader = new ClassReader(bytes);
        reader.accept(
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public @Nullable MethodVisitor visitMethod(
                  int access, String name, String descriptor, String generic, String[] thrown) {
                return visitors.apply(name, descriptor);
              }
            },
            ClassReader.SKIP_DEBUG);
        return reader.getSuperName();
      }
    } catch (IOException
        | ClassNotFoundException
        | IllegalArgumentException
        | LinkageError unread) {
      // A class that is generated, or newer than ASM, gives no clue. The reruns still judge it.
      return null;
    }
  }

  private static String shortName(String owner, String member) {
    return owner.replaceFirst(".*[/$]", "") + "." + member;
  }

  private final class Body extends MethodVisitor {
    private final Method method;

    Body(Method method) {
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
      } else if (DICE.matcher(call).matches()) {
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
          cause,
          shortName(method.owner(), method.name()) + " " + verb + " " + shortName(owner, member));
    }
  }
}
