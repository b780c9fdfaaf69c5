package dev.netcode.testkit.motor;

import dev.netcode.testkit.motor.MotorCode.Access;
import dev.netcode.testkit.motor.MotorCode.Call;
import dev.netcode.testkit.motor.MotorCode.Field;
import dev.netcode.testkit.motor.MotorCode.Method;
import dev.netcode.testkit.motor.MotorCode.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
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

  private final MotorCode code;
  private final Set<Use> seen = new HashSet<>();
  private final Set<Field> fields = new HashSet<>();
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
      if (use instanceof Access access) {
        if (!access.writes() && fields.add(access.field())) {
          followInitializer(access.field());
        }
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
      pending.addAll(code.usesOf(call.to()));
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
      pending.addAll(code.usesOf(type));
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
      pending.addAll(code.usesOf(new Method(owner, "<clinit>", null)));
    }
    // An array or a collection is filled after it is assigned.
    boolean fillable = field.descriptor().matches("\\[.*|Ljava/util/\\w+;");
    String initializer = field.isStatic() ? "<clinit>" : "<init>";
    List<Use> stretch = new ArrayList<>();
    List<Use> uses = code.usesOf(new Method(owner, initializer, null));
    for (int at = 0; at < uses.size(); at++) {
      Use use = uses.get(at);
      stretch.add(use);
      if ((use instanceof Access access && access.writes()) || at == uses.size() - 1) {
        if (accesses(use, field, true)
            || (fillable && stretch.stream().anyMatch(each -> accesses(each, field, false)))) {
          pending.addAll(stretch);
        }
        stretch.clear();
      }
    }
    if (uses.stream().noneMatch(use -> accesses(use, field, true))) {
      for (Class<?> parent : MotorCode.supertypes(owner)) {
        String name = Type.getInternalName(parent);
        followInitializer(new Field(name, field.name(), field.descriptor(), field.isStatic()));
      }
    }
  }

  private static boolean accesses(Use use, Field field, boolean writes) {
    return use instanceof Access access
        && access.writes() == writes
        && access.field().equals(field);
  }
}
