package dev.netcode.schema;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns lambdas into method handles and composes them. This is for speed: the JIT compiles a hot
 * handle as one method, and treats everything bound to it as a constant, including the fields of
 * lambdas and records.
 */
final class MethodHandleComposer {
  interface Packer {
    void pack(Object value, long[] lanes, int offset) throws Throwable;
  }

  interface Unpacker {
    Object unpack(long[] lanes, int offset) throws Throwable;
  }

  interface Widener {
    void widen(long[] lanes, int offset, long[] exact, int exactOffset) throws Throwable;
  }

  interface LaneTest {
    boolean test(long first, long second);
  }

  private static final MethodHandle SUM = RecordReflection.method(Integer.class, "sum");

  private MethodHandleComposer() {}

  static MethodHandle packer(Packer code) {
    return bind(Packer.class, "pack", code);
  }

  static MethodHandle unpacker(Unpacker code) {
    return bind(Unpacker.class, "unpack", code);
  }

  static MethodHandle widener(Widener code) {
    return bind(Widener.class, "widen", code);
  }

  static MethodHandle test(Predicate<Object> code) {
    return bind(Predicate.class, "test", code);
  }

  static MethodHandle pairTest(BiPredicate<Object, Object> code) {
    return bind(BiPredicate.class, "test", code);
  }

  static MethodHandle laneTest(LongPredicate code) {
    return bind(LongPredicate.class, "test", code);
  }

  static MethodHandle lanePairTest(LaneTest code) {
    return bind(LaneTest.class, "test", code);
  }

  static MethodHandle laneMap(LongUnaryOperator code) {
    return bind(LongUnaryOperator.class, "applyAsLong", code);
  }

  static MethodHandle toLane(ToLongFunction<Object> code) {
    return bind(ToLongFunction.class, "applyAsLong", code);
  }

  static MethodHandle fromLane(LongFunction<Object> code) {
    return bind(LongFunction.class, "apply", code);
  }

  static MethodHandle map(UnaryOperator<Object> code) {
    return bind(UnaryOperator.class, "apply", code);
  }

  private static MethodHandle bind(Class<?> type, String name, Object code) {
    return RecordReflection.method(type, name).bindTo(code);
  }

  /** Adds a constant to an int argument. */
  static MethodHandle shifted(MethodHandle target, int position, int amount) {
    return amount == 0
        ? target
        : MethodHandles.filterArguments(
            target, position, MethodHandles.insertArguments(SUM, 0, amount));
  }

  /** Runs void handles of one type in order. */
  static MethodHandle sequence(List<MethodHandle> steps, Class<?>... parameters) {
    return balanced(
        steps,
        MethodHandles.empty(methodType(void.class, parameters)),
        (first, second) -> MethodHandles.foldArguments(second, first));
  }

  /** Runs tests of one type in order, until one fails. */
  static MethodHandle all(List<MethodHandle> tests, Class<?>... parameters) {
    MethodHandle always =
        MethodHandles.dropArguments(MethodHandles.constant(boolean.class, true), 0, parameters);
    return balanced(tests, always, MethodHandleComposer::both);
  }

  static MethodHandle both(MethodHandle first, MethodHandle second) {
    return MethodHandles.guardWithTest(first, second, MethodHandles.empty(first.type()));
  }

  private static MethodHandle balanced(
      List<MethodHandle> parts, MethodHandle none, BinaryOperator<MethodHandle> join) {
    if (parts.size() <= 1) {
      return parts.isEmpty() ? none : parts.get(0);
    }
    int half = parts.size() / 2;
    return join.apply(
        balanced(parts.subList(0, half), none, join),
        balanced(parts.subList(half, parts.size()), none, join));
  }

  /** Calls a constructor with the results of handles that all take the same parameters. */
  static MethodHandle construct(
      MethodHandle constructor, List<MethodHandle> arguments, Class<?>... parameters) {
    MethodHandle result = MethodHandles.dropArguments(constructor, arguments.size(), parameters);
    for (int index = arguments.size() - 1; index >= 0; index--) {
      result = MethodHandles.foldArguments(result, index, arguments.get(index));
    }
    return result;
  }

  static Object requireNonNull(@Nullable Object value, String path) {
    if (value == null) {
      throw new IllegalArgumentException(path + " is null");
    }
    return value;
  }

  /** Calls {@code (Object) Object}. */
  static Object apply(MethodHandle handle, Object value) {
    try {
      return (Object) handle.invokeExact(value);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  /** Calls {@code (Object) boolean}. */
  static boolean holds(MethodHandle test, Object value) {
    try {
      return (boolean) test.invokeExact(value);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  /** Calls {@code (Object, Object) boolean}. */
  static boolean holds(MethodHandle test, Object first, Object second) {
    try {
      return (boolean) test.invokeExact(first, second);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException exception
        ? exception
        : new IllegalStateException(thrown);
  }
}
