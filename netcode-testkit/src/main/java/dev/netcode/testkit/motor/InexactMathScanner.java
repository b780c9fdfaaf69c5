package dev.netcode.testkit.motor;

import dev.netcode.testkit.motor.MotorCode.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Searches the code that a motor can reach for a function of {@link Math} whose result may differ
 * between machines. No rerun can show one, because it repeats on the machine that runs the check.
 */
final class InexactMathScanner {
  // Their Javadoc allows an error of an ulp or more, where the rest of Math has one right answer.
  private static final Set<String> FUNCTIONS =
      Set.of(
          "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "asinh",
          "acosh", "atanh", "exp", "expm1", "log", "log10", "log1p", "pow", "cbrt", "hypot");

  private sealed interface Use {}

  /** A call, or a lambda or method reference that is made. */
  private record Call(Method from, Method to, boolean isVirtual) implements Use {}

  private record Read(Field field) implements Use {}

  private record Write(Field field) implements Use {}

  private record Field(String owner, String name, String descriptor, boolean isStatic) {}

  private final MotorCode code;
  private final Set<Use> seen = new HashSet<>();
  private final Deque<Use> pending = new ArrayDeque<>();
  // A virtual call may land in any of these classes that is of the right type.
  private final Set<Class<?>> receivers = new LinkedHashSet<>();
  private final Set<Call> virtualCalls = new LinkedHashSet<>();

  private InexactMathScanner(MotorCode code) {
    this.code = code;
  }

  /** Returns the call, or null if there is none or it may be another motor's. */
  static @Nullable String find(MotorCode code) {
    String found = null;
    for (Method entry : code.entries()) {
      found = new InexactMathScanner(code).search(entry);
      if (found == null) {
        return null;
      }
    }
    return found;
  }

  private @Nullable String search(Method entry) {
    receivers.add(code.motorClass());
    pending.add(new Call(entry, entry, true));
    while (!pending.isEmpty()) {
      Use use = pending.remove();
      if (!seen.add(use)) {
        continue;
      }
      if (use instanceof Read read) {
        followInitializer(read.field());
      } else if (use instanceof Call call) {
        if (call.to().owner().equals("java/lang/Math") && FUNCTIONS.contains(call.to().name())) {
          return call.from().shortName() + " calls " + call.to().shortName();
        }
        follow(call);
      }
    }
    return null;
  }

  private void follow(Call call) {
    Class<?> owner = code.ownClass(call.to().owner());
    if (owner != null) {
      pending.addAll(usesOf(call.to()));
      if (call.to().name().equals("<init>")) {
        addReceiver(owner);
      } else if (call.isVirtual()) {
        addPermitted(owner);
      }
    }
    if (call.isVirtual() && virtualCalls.add(call)) {
      receivers.forEach(receiver -> dispatch(call, receiver));
    }
  }

  /** Adds enum constants' bodies and a sealed type's cases, which the motor need not construct. */
  private void addPermitted(Class<?> type) {
    if (type.isSealed()) {
      for (Class<?> permitted : type.getPermittedSubclasses()) {
        addReceiver(permitted);
        addPermitted(permitted);
      }
    }
  }

  private void addReceiver(Class<?> type) {
    if (!receivers.add(type)) {
      return;
    }
    virtualCalls.forEach(call -> dispatch(call, type));
    // Any method of an anonymous class may be called, perhaps by the JDK, so all are followed.
    if (type.isAnonymousClass() && !Enum.class.isAssignableFrom(type)) {
      code.read(
          Type.getInternalName(type),
          (name, descriptor) -> new Uses(new Method(type, name, descriptor), pending));
    }
  }

  private void dispatch(Call call, Class<?> receiver) {
    Class<?> declared = code.anyClass(call.to().owner());
    if (declared != null && declared.isAssignableFrom(receiver)) {
      Method target = new Method(receiver, call.to().name(), call.to().descriptor());
      pending.add(new Call(call.from(), target, false));
    }
  }

  /**
   * Follows the code that gives a field its value: what comes between the previous assignment to a
   * field and this one. The class's other fields may have nothing to do with the motor.
   */
  private void followInitializer(Field field) {
    Class<?> owner = code.ownClass(field.owner());
    if (owner == null) {
      return;
    }
    Class<?> type = code.anyClass(Type.getType(field.descriptor()).getInternalName());
    if (owner.isEnum() && !field.isStatic() && type != null && type.isInterface()) {
      // Each constant passes its own lambda to the constructor.
      pending.addAll(usesOf(new Method(owner, "<clinit>", null)));
    }
    // An array or a collection is filled after it is assigned.
    boolean fillable = field.descriptor().matches("\\[.*|Ljava/util/\\w+;");
    String initializer = field.isStatic() ? "<clinit>" : "<init>";
    List<Use> stretch = new ArrayList<>();
    List<Use> uses = usesOf(new Method(owner, initializer, null));
    for (int at = 0; at < uses.size(); at++) {
      Use use = uses.get(at);
      stretch.add(use);
      if (use instanceof Write || at == uses.size() - 1) {
        if (use.equals(new Write(field)) || (fillable && stretch.contains(new Read(field)))) {
          pending.addAll(stretch);
        }
        stretch.clear();
      }
    }
    if (uses.stream().noneMatch(new Write(field)::equals)) {
      for (Class<?> parent : MotorCode.supertypes(owner)) {
        String name = Type.getInternalName(parent);
        pending.add(new Read(new Field(name, field.name(), field.descriptor(), field.isStatic())));
      }
    }
  }

  private List<Use> usesOf(Method method) {
    List<Use> uses = new ArrayList<>();
    code.visit(method, declared -> new Uses(declared, uses));
    return uses;
  }

  /** Lists what a method uses, in order. */
  private static final class Uses extends MethodVisitor {
    private final Method method;
    private final Collection<Use> uses;

    Uses(Method method, Collection<Use> uses) {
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
      uses.add(reads ? new Read(field) : new Write(field));
    }
  }
}
