package dev.netcode.browser.teavm;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.AbstractInstructionVisitor;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.ConstructArrayInstruction;
import org.teavm.model.instructions.ConstructMultiArrayInstruction;
import org.teavm.model.instructions.IntegerConstantInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.LongConstantInstruction;
import org.teavm.model.instructions.NumericOperandType;

/**
 * Routes whole-number divisions and array sizes through {@link CheckedOperations}, because a trap
 * skips every catch and finally. A constant operand that cannot trap is left alone, for speed.
 */
final class TrapChecks implements ClassHolderTransformer {
  private static final Set<String> UNSIGNED_DIVISIONS =
      Set.of(
          "java.lang.Integer.divideUnsigned",
          "java.lang.Integer.remainderUnsigned",
          "java.lang.Long.divideUnsigned",
          "java.lang.Long.remainderUnsigned");

  @Override
  public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
    if (isRuntime(type.getName())) {
      return;
    }
    for (MethodHolder method : type.getMethods()) {
      if (method.getProgram() != null) {
        new Rewriter(method.getProgram()).rewrite();
      }
    }
  }

  /** TeaVM's runtime manages memory and builds the constants, so it must not allocate to throw. */
  private static boolean isRuntime(String name) {
    return name.equals(CheckedOperations.class.getName())
        || name.startsWith("org.teavm.runtime.")
        || name.startsWith("org.teavm.backend.");
  }

  private static final class Rewriter extends AbstractInstructionVisitor {
    private final Program program;

    /** Each variable is assigned only once, so one that was given a constant keeps it. */
    private final Map<Variable, Long> constants = new HashMap<>();

    Rewriter(Program program) {
      this.program = program;
    }

    void rewrite() {
      for (BasicBlock block : program.getBasicBlocks()) {
        for (Instruction instruction = block.getFirstInstruction(); instruction != null; ) {
          // A replaced instruction no longer knows its successor.
          Instruction next = instruction.getNext();
          instruction.acceptVisitor(this);
          instruction = next;
        }
      }
    }

    @Override
    public void visit(IntegerConstantInstruction constant) {
      constants.put(constant.getReceiver(), (long) constant.getConstant());
    }

    @Override
    public void visit(LongConstantInstruction constant) {
      constants.put(constant.getReceiver(), constant.getConstant());
    }

    @Override
    public void visit(BinaryInstruction binary) {
      boolean divides = binary.getOperation() == BinaryOperation.DIVIDE;
      boolean isLong = binary.getOperandType() == NumericOperandType.LONG;
      if ((divides || binary.getOperation() == BinaryOperation.MODULO)
          && (isLong || binary.getOperandType() == NumericOperandType.INT)
          && !isConstantFrom(1, binary.getSecondOperand())) {
        InvokeInstruction call =
            call(
                divides ? "divide" : "remainder",
                isLong ? ValueType.LONG : ValueType.INTEGER,
                binary.getFirstOperand(),
                binary.getSecondOperand());
        call.setReceiver(binary.getReceiver());
        call.setLocation(binary.getLocation());
        binary.replace(call);
      }
    }

    @Override
    public void visit(InvokeInstruction invoke) {
      MethodReference method = invoke.getMethod();
      if (UNSIGNED_DIVISIONS.contains(method.getClassName() + "." + method.getName())) {
        Variable divisor = invoke.getArguments().get(1);
        if (!isConstantFrom(1, divisor)) {
          checkBefore(invoke, "nonZero", method.getReturnType(), divisor);
        }
      }
    }

    @Override
    public void visit(ConstructArrayInstruction array) {
      checkSize(array, array.getSize());
    }

    @Override
    public void visit(ConstructMultiArrayInstruction array) {
      array.getDimensions().forEach(size -> checkSize(array, size));
    }

    private void checkSize(Instruction array, Variable size) {
      if (!isConstantFrom(0, size)) {
        checkBefore(array, "arraySize", ValueType.INTEGER, size);
      }
    }

    private boolean isConstantFrom(long lowest, Variable variable) {
      Long value = constants.get(variable);
      return value != null && value >= lowest;
    }

    private static void checkBefore(
        Instruction guarded, String check, ValueType type, Variable operand) {
      InvokeInstruction call = call(check, type, operand);
      call.setLocation(guarded.getLocation());
      guarded.insertPrevious(call);
    }

    /** Makes a call whose parameters and result all have one type. */
    private static InvokeInstruction call(String name, ValueType type, Variable... arguments) {
      ValueType[] signature = new ValueType[arguments.length + 1];
      Arrays.fill(signature, type);
      InvokeInstruction call = new InvokeInstruction();
      call.setType(InvocationType.SPECIAL);
      call.setMethod(new MethodReference(CheckedOperations.class.getName(), name, signature));
      call.setArguments(arguments);
      return call;
    }
  }
}
