package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.field.EntityId;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The node for a list. Its lanes are the length, then the elements, then zeros up to the maximum
 * length. Each element takes at least one bit.
 */
record ListNode(String path, int maxLength, Node element) implements Node {
  @Override
  public double exactBits() {
    return Bits.signedWidth(maxLength) + maxLength * element.exactBits();
  }

  @Override
  public FlatValue flatten(Flattening flattening) {
    FlatValue each = element.flatten(flattening);
    List<LaneBinding> bindings = new ArrayList<>();
    bindings.add(
        LaneBinding.length(
            maxLength, LaneBinding.Kind.LIST, 1 + maxLength * each.bindings().size()));
    for (int index = 0; index < maxLength; index++) {
      String prefix = "[" + index + "]";
      each.bindings().forEach(binding -> bindings.add(binding.under(prefix)));
    }
    return new FlatValue(
        bindings, 1 + maxLength * each.exactSize(), packer(each), unpacker(each), widener(each));
  }

  private MethodHandle packer(FlatValue each) {
    MethodHandle pack = each.pack().asType(each.pack().type().changeParameterType(0, Object.class));
    int stride = each.bindings().size();
    String elementPath = path + "[]";
    return MethodHandleComposer.packer(
        (value, lanes, offset) -> {
          List<?> list = indexed(value);
          int length = list.size();
          Node.requireLength(path, length, maxLength);
          lanes[offset] = length;
          for (int index = 0; index < length; index++) {
            pack.invokeExact(
                MethodHandleComposer.requireNonNull(list.get(index), elementPath),
                lanes,
                offset + 1 + index * stride);
          }
          Arrays.fill(lanes, offset + 1 + length * stride, offset + 1 + maxLength * stride, 0);
        });
  }

  private MethodHandle unpacker(FlatValue each) {
    MethodHandle unpack = each.unpack().asType(each.unpack().type().changeReturnType(Object.class));
    int stride = each.bindings().size();
    return MethodHandleComposer.unpacker(
        (lanes, offset) -> {
          Object[] elements = new Object[Node.clampLength(lanes[offset], maxLength)];
          for (int index = 0; index < elements.length; index++) {
            elements[index] = (Object) unpack.invokeExact(lanes, offset + 1 + index * stride);
          }
          return List.of(elements);
        });
  }

  private MethodHandle widener(FlatValue each) {
    MethodHandle widen = each.widen();
    int stride = each.bindings().size();
    int exactStride = each.exactSize();
    return MethodHandleComposer.widener(
        (lanes, offset, exact, start) -> {
          int length = Node.clampLength(lanes[offset], maxLength);
          exact[start] = length;
          for (int index = 0; index < length; index++) {
            widen.invokeExact(
                lanes, offset + 1 + index * stride, exact, start + 1 + index * exactStride);
          }
          Arrays.fill(
              exact, start + 1 + length * exactStride, start + 1 + maxLength * exactStride, 0);
        });
  }

  @Override
  public MethodHandle validator() {
    MethodHandle test = boxed(element.validator());
    return MethodHandleComposer.test(
        value -> {
          List<?> list = indexed(value);
          boolean valid = list.size() <= maxLength;
          for (int index = 0; valid && index < list.size(); index++) {
            Object next = list.get(index);
            valid = next != null && MethodHandleComposer.holds(test, next);
          }
          return valid;
        });
  }

  @Override
  public MethodHandle comparer() {
    MethodHandle test = boxed(element.comparer());
    return MethodHandleComposer.pairTest(
        (predicted, actual) -> {
          List<?> first = indexed(predicted);
          List<?> second = indexed(actual);
          boolean withinTolerance = first.size() == second.size();
          for (int index = 0; withinTolerance && index < first.size(); index++) {
            Object one = first.get(index);
            Object other = second.get(index);
            withinTolerance =
                one != null && other != null && MethodHandleComposer.holds(test, one, other);
          }
          return withinTolerance;
        });
  }

  // An iterator would allocate, and indexing a linked list takes quadratic time.
  private static List<?> indexed(Object value) {
    List<?> list = (List<?>) value;
    return list instanceof RandomAccess ? list : new ArrayList<>(list);
  }

  private static MethodHandle boxed(MethodHandle test) {
    return test.asType(test.type().generic().changeReturnType(boolean.class));
  }

  @Override
  public @Nullable String problem(Object value) {
    List<?> list = indexed(value);
    if (list.size() > maxLength) {
      return Node.lengthProblem(list.size(), maxLength);
    }
    for (int index = 0; index < list.size(); index++) {
      String problem = Node.problemOf(element, list.get(index));
      if (problem != null) {
        return "[" + index + "]" + problem;
      }
    }
    return null;
  }

  @Override
  public void differences(String prefix, Object predicted, Object actual, List<Difference> found) {
    List<?> first = indexed(predicted);
    List<?> second = indexed(actual);
    if (first.size() != second.size()) {
      found.add(new Difference(prefix, predicted, actual));
      return;
    }
    for (int index = 0; index < first.size(); index++) {
      Node.differencesOf(
          element, prefix + "[" + index + "]", first.get(index), second.get(index), found);
    }
  }

  @Override
  public boolean holdsIds() {
    return element.holdsIds();
  }

  @Override
  public Object mapIds(Object value, UnaryOperator<EntityId> mapping) {
    List<?> list = indexed(value);
    List<Object> changed = null;
    for (int index = 0; index < list.size(); index++) {
      Object next = list.get(index);
      Object mapped = element.mapIds(next, mapping);
      if (mapped != next) {
        changed = changed == null ? new ArrayList<>(list) : changed;
        changed.set(index, mapped);
      }
    }
    return changed == null ? value : List.copyOf(changed);
  }

  @Override
  public Object blank() {
    return List.of();
  }

  @Override
  public void write(Object value, BitWriter out) {
    List<?> list = indexed(value);
    out.writeUnsigned(list.size());
    int startBytes = out.byteCount();
    for (Object next : list) {
      element.write(next, out);
      if (out.byteCount() - startBytes > FieldAnnotations.MAX_LENGTH) {
        throw new IllegalArgumentException(
            path + " takes more than 1 MB. Send it in several messages.");
      }
    }
  }

  @Override
  public Object read(BitReader in) {
    // The list grows as elements are read. Allocating the stated length at once would let nested
    // lists claim far more memory than the packet has bits.
    List<Object> elements = new ArrayList<>();
    for (int left = Node.readLength(in, maxLength, 1); left > 0; left--) {
      elements.add(element.read(in));
    }
    return List.copyOf(elements);
  }
}
