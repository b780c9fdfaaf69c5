package dev.netcode.testkit.motor;

import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The bytecode of a motor and of the game's own classes: those in its or its state's jar or folder.
 */
final class MotorCode {
  /** A descriptor of null stands for every method of the name. */
  record Method(String owner, String name, @Nullable String descriptor) {
    Method(Class<?> owner, String name, @Nullable String descriptor) {
      this(Type.getInternalName(owner), name, descriptor);
    }

    String shortName() {
      return MotorCode.shortName(owner, name);
    }
  }

  /** Something that a method's code does. */
  sealed interface Use {}

  /** A call, or a lambda or method reference that is made. */
  record Call(Method from, Method to, boolean isVirtual) implements Use {}

  record Access(Method from, Field field, boolean writes) implements Use {}

  record Field(String owner, String name, String descriptor, boolean isStatic) {}

  private final Class<?> motorClass;
  private final Class<?> state;
  private final List<Method> entries;
  private final boolean exact;

  /** Reads the motor of a kind. */
  MotorCode(EntityType<?> kind) {
    this(Objects.requireNonNull(kind.motors()).get(), kind.type(), false);
  }

  /** Reads the world motor with a number, from 1. */
  MotorCode(GameModel<?> game, int worldMotor) {
    this(game.worldMotors().get(worldMotor - 1).get(), game.input().type(), true);
  }

  private MotorCode(Object motor, Class<?> state, boolean isWorldMotor) {
    this.state = state;
    motorClass = motor.getClass();
    exact = !isWorldMotor || ((WorldMotor<?>) motor).isExact();
    if (!motorClass.isHidden()) {
      entries = List.of(new Method(motorClass, "simulate", null));
    } else {
      entries = isWorldMotor ? bodyOf((WorldMotor<?>) motor) : lambdasForState();
    }
    if (motor instanceof AutoCloseable closeable) {
      try {
        closeable.close();
      } catch (Exception ignored) {
        // This one was only inspected. The trial worlds close motors of the same class, and log
        // what they
        // throw.
      }
    }
  }

  Class<?> motorClass() {
    return motorClass;
  }

  boolean isExact() {
    return exact;
  }

  /** Returns the name of its class, or of the method that a lambda stands for. */
  String name() {
    if (!motorClass.isHidden() && !motorClass.isAnonymousClass()) {
      return motorClass.getSimpleName();
    }
    return entries.isEmpty()
            || !motorClass.isHidden()
            || entries.get(0).name().startsWith("lambda$")
        ? "in " + motorClass.getNestHost().getSimpleName()
        : entries.get(0).shortName();
  }

  /** Returns the methods that may be the motor. */
  List<Method> entries() {
    return entries;
  }

  /**
   * Finds the method behind a world motor that is a lambda, by looking at the stack when it first
   * uses its step. The bytecode cannot tell apart the world motors that one class makes.
   */
  @SuppressWarnings("unchecked") // The step never returns an input.
  private static <I> List<Method> bodyOf(WorldMotor<I> motor) {
    List<Method> found = new ArrayList<>();
    InvocationHandler stop =
        (step, method, arguments) -> {
          StackWalker.getInstance()
              .walk(
                  frames ->
                      frames
                          .takeWhile(
                              frame ->
                                  !(frame.getMethodName().equals("bodyOf")
                                      && frame.getClassName().equals(MotorCode.class.getName())))
                          .reduce((inner, outer) -> outer))
              .ifPresent(
                  frame ->
                      found.add(
                          new Method(
                              frame.getClassName().replace('.', '/'),
                              frame.getMethodName(),
                              frame.getDescriptor())));
          throw new IllegalStateException("The motor check stops this run on purpose.");
        };
    try {
      motor.simulate(
          (WorldStep<I>)
              Proxy.newProxyInstance(
                  WorldStep.class.getClassLoader(), new Class<?>[] {WorldStep.class}, stop));
    } catch (RuntimeException stopped) {
      // If the motor threw before it used the step, the reference run reports that.
    }
    return found.stream().limit(1).toList();
  }

  /** A lambda has no class file, so this lists all that its class makes for this state. */
  private List<Method> lambdasForState() {
    List<Method> lambdas = new ArrayList<>();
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
              lambdas.add(new Method(body.getOwner(), body.getName(), body.getDesc()));
            }
          }
        };
    String host = motorClass.getName().replaceFirst("\\$\\$Lambda.*", "").replace('.', '/');
    read(host, (name, descriptor) -> sites);
    return lambdas;
  }

  /** Lists in order what a method uses, which may be declared in a supertype of its owner. */
  List<Use> usesOf(Method method) {
    List<Use> uses = new ArrayList<>();
    collectUses(method, uses);
    return uses;
  }

  /** Lists what all the methods of a class use. */
  List<Use> usesOf(Class<?> type) {
    List<Use> uses = new ArrayList<>();
    read(
        Type.getInternalName(type),
        (name, descriptor) -> new UseCollector(new Method(type, name, descriptor), uses));
    return uses;
  }

  /** Says whether the method was found. */
  private boolean collectUses(Method method, List<Use> uses) {
    List<Method> bodies = new ArrayList<>();
    read(
        method.owner(),
        (name, descriptor) -> {
          if (!name.equals(method.name())
              || !descriptor.equals(Objects.requireNonNullElse(method.descriptor(), descriptor))) {
            return null;
          }
          bodies.add(method);
          return new UseCollector(method, uses);
        });
    Class<?> owner = ownClass(method.owner());
    if (!bodies.isEmpty() || owner == null) {
      return !bodies.isEmpty();
    }
    return supertypes(owner).stream()
        .anyMatch(
            parent -> collectUses(new Method(parent, method.name(), method.descriptor()), uses));
  }

  /** Visits the methods of a class, if it is one of the game's own. */
  private void read(String owner, BiFunction<String, String, @Nullable MethodVisitor> visitors) {
    Class<?> type = ownClass(owner);
    if (type == null) {
      return;
    }
    try (InputStream bytes = type.getResourceAsStream("/" + owner + ".class")) {
      new ClassReader(bytes)
          .accept(
              new ClassVisitor(Opcodes.ASM9) {
                @Override
                public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String generic, String[] thrown) {
                  return visitors.apply(name, descriptor);
                }
              },
              ClassReader.SKIP_DEBUG);
    } catch (IOException | IllegalArgumentException unread) {
      // A class that is generated, or newer than ASM, is not scanned. The reruns still judge it.
    }
  }

  /** Returns the class of an internal name if it is one of the game's own, or else null. */
  @Nullable Class<?> ownClass(String name) {
    Class<?> type = anyClass(name);
    if (type == null) {
      return null;
    }
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return Objects.equals(source, motorClass.getProtectionDomain().getCodeSource())
            || Objects.equals(source, state.getProtectionDomain().getCodeSource())
        ? type
        : null;
  }

  /** Returns the class of an internal name, or null if the motor cannot load it. */
  @Nullable Class<?> anyClass(String name) {
    try {
      return Class.forName(name.replace('/', '.'), false, motorClass.getClassLoader());
    } catch (ClassNotFoundException | LinkageError missing) {
      return null;
    }
  }

  /** Returns the superclass, if there is one, and then the interfaces. */
  static List<Class<?>> supertypes(Class<?> type) {
    List<Class<?>> parents = new ArrayList<>(List.of(type.getInterfaces()));
    if (type.getSuperclass() != null) {
      parents.add(0, type.getSuperclass());
    }
    return parents;
  }

  static String shortName(String owner, String member) {
    return owner.replaceFirst(".*[/$]", "") + "." + member;
  }

  /** Lists what a method uses, in order. */
  private static final class UseCollector extends MethodVisitor {
    private final Method method;
    private final List<Use> uses;

    UseCollector(Method method, List<Use> uses) {
      super(Opcodes.ASM9);
      this.method = method;
      this.uses = uses;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      boolean isVirtual = opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
      uses.add(new Call(method, new Method(owner, name, descriptor), isVirtual));
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      for (Object argument : arguments) {
        if (argument instanceof Handle body && body.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
          boolean isVirtual =
              body.getTag() == Opcodes.H_INVOKEVIRTUAL
                  || body.getTag() == Opcodes.H_INVOKEINTERFACE;
          Method target = new Method(body.getOwner(), body.getName(), body.getDesc());
          uses.add(new Call(method, target, isVirtual));
        }
      }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
      Field field = new Field(owner, name, descriptor, isStatic);
      boolean reads = opcode == Opcodes.GETSTATIC || opcode == Opcodes.GETFIELD;
      uses.add(new Access(method, field, !reads));
    }
  }
}
