package dev.netcode.browser.teavm;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.TypeDescriptor;
import java.lang.runtime.ObjectMethods;
import java.util.List;
import java.util.Objects;
import org.teavm.classlib.impl.record.ObjectMethodsSubstitutor;
import org.teavm.dependency.BootstrapMethodSubstitutor;
import org.teavm.dependency.DynamicCallSite;
import org.teavm.model.BasicBlock;
import org.teavm.model.MethodReference;
import org.teavm.model.RuntimeConstant;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ConditionEmitter;
import org.teavm.model.emit.PhiEmitter;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;

/**
 * Compiles a record's {@code equals} as Java specifies it, where NaN equals NaN and 0 differs from
 * -0. TeaVM's own compares floats with {@code ==}, so a motor could branch otherwise than on the
 * server.
 */
final class RecordEquality implements BootstrapMethodSubstitutor {
  static final MethodReference BOOTSTRAP =
      new MethodReference(
          ObjectMethods.class,
          "bootstrap",
          MethodHandles.Lookup.class,
          String.class,
          TypeDescriptor.class,
          Class.class,
          String.class,
          MethodHandle[].class,
          Object.class);

  @Override
  public ValueEmitter substitute(DynamicCallSite site, ProgramEmitter code) {
    if (!site.getCalledMethod().getName().equals("equals")) {
      return new ObjectMethodsSubstitutor().substitute(site, code);
    }
    // The constants are the record's class, the names of its fields, and then a getter for each.
    List<RuntimeConstant> constants = site.getBootstrapArguments();
    ValueType type = constants.get(0).getValueType();
    BasicBlock end = code.prepareBlock();
    PhiEmitter result = code.phi(ValueType.INTEGER, end);
    Runnable answerFalse =
        () -> {
          code.constant(0).propagateTo(result);
          code.jump(end);
        };
    ValueEmitter one = site.getArguments().get(0);
    code.when(site.getArguments().get(1).instanceOf(type).isFalse()).thenDo(answerFalse::run);
    ValueEmitter other = site.getArguments().get(1).cast(type);
    for (RuntimeConstant getter : constants.subList(2, constants.size())) {
      String field = getter.getMethodHandle().getName();
      ValueType fieldType = getter.getMethodHandle().getValueType();
      code.when(differ(code, one.getField(field, fieldType), other.getField(field, fieldType)))
          .thenDo(answerFalse::run);
    }
    code.constant(1).propagateTo(result);
    code.jump(end);
    code.enter(end);
    return result.getValue();
  }

  private static ConditionEmitter differ(
      ProgramEmitter code, ValueEmitter one, ValueEmitter other) {
    if (!(one.getType() instanceof ValueType.Primitive primitive)) {
      return code.invoke(
              Objects.class,
              "equals",
              boolean.class,
              one.cast(Object.class),
              other.cast(Object.class))
          .isFalse();
    }
    return switch (primitive.getKind()) {
      case FLOAT -> code.invoke(Float.class, "compare", int.class, one, other).isTrue();
      case DOUBLE -> code.invoke(Double.class, "compare", int.class, one, other).isTrue();
      case LONG -> one.compareTo(other).isTrue();
      default -> one.isNotEqualTo(other);
    };
  }
}
