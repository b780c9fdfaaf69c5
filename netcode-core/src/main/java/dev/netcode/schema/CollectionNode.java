package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.field.EntityId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The node for a list, a set, a map or an optional. Its lanes are the length, then the elements,
 * then zeros up to the maximum length. Each element takes at least one bit.
 */
record CollectionNode(String path, int maxLength, Node element, Container container)
    implements Node {
  @Override
  public double exactBits() {
    return Bits.signedWidth(maxLength) + maxLength * element.exactBits();
  }

  @Override
  public double exactLanes() {
    return 1 + maxLength * element.exactLanes();
  }

  @Override
  public double longestRun() {
    return maxLength > 1 ? exactLanes() : element.longestRun();
  }

  @Override
  public boolean holdsMotion() {
    return element.holdsMotion();
  }

  /** Returns an element's lanes, where a change of key makes the whole element switch. */
  List<LaneBinding> elementBindings(FlatValue each, Flattening flattening) {
    List<LaneBinding> bindings = new ArrayList<>(each.bindings);
    for (int lane = container.keyLanes(each, flattening) - 1; lane >= 0; lane--) {
      bindings.set(lane, bindings.get(lane).selecting(each.size - lane));
    }
    return bindings;
  }

  @Override
  public FlatValue flatten(Flattening flattening) {
    FlatValue each = element.flatten(flattening);
    List<LaneBinding> ofElement = elementBindings(each, flattening);
    List<LaneBinding> all = new ArrayList<>();
    all.add(LaneBinding.length(maxLength, LaneBinding.Kind.SELECTOR, 1 + maxLength * each.size));
    for (int index = 0; index < maxLength; index++) {
      String prefix = container.step(index);
      ofElement.forEach(binding -> all.add(binding.under(prefix)));
    }
    String elementPath = path + "[]";
    return new FlatValue(all, 1 + maxLength * each.exactSize) {
      @Override
      void pack(Object value, long[] lanes, int offset) {
        List<?> list = container.elements(value);
        int length = list.size();
        Node.requireLength(path, length, maxLength);
        lanes[offset] = length;
        for (int index = 0; index < length; index++) {
          each.pack(
              Node.requireNonNull(list.get(index), elementPath),
              lanes,
              offset + 1 + index * each.size);
        }
        Arrays.fill(lanes, offset + 1 + length * each.size, offset + size, 0);
      }

      @Override
      @SuppressWarnings(
          "ReferenceEquality") // Values are immutable, so the same object has not changed.
      void packChanges(Object earlier, Object value, long[] lanes, int offset, BitSet packed) {
        List<?> before = container.elements(earlier);
        List<?> list = container.elements(value);
        if (list.size() != before.size()) {
          super.packChanges(earlier, value, lanes, offset, packed);
          return;
        }
        for (int index = 0; index < list.size(); index++) {
          Object now = Node.requireNonNull(list.get(index), elementPath);
          if (now != before.get(index)) {
            each.packChanges(before.get(index), now, lanes, offset + 1 + index * each.size, packed);
          }
        }
      }

      @Override
      Object unpack(long[] lanes, int offset, Object[] bulk) {
        Object[] elements = new Object[Node.clampLength(lanes[offset], maxLength)];
        for (int index = 0; index < elements.length; index++) {
          elements[index] = each.unpack(lanes, offset + 1 + index * each.size, bulk);
        }
        return container.assemble(elements);
      }

      @Override
      void widen(long[] lanes, int offset, long[] exact, int start) {
        int length = Node.clampLength(lanes[offset], maxLength);
        exact[start] = length;
        for (int index = 0; index < length; index++) {
          each.widen(
              lanes, offset + 1 + index * each.size, exact, start + 1 + index * each.exactSize);
        }
        Arrays.fill(exact, start + 1 + length * each.exactSize, start + exactSize, 0);
      }
    };
  }

  @Override
  public boolean isValid(Object value) {
    List<?> list = container.elements(value);
    boolean valid = list.size() <= maxLength;
    for (int index = 0; valid && index < list.size(); index++) {
      Object next = list.get(index);
      valid = next != null && element.isValid(next);
    }
    return valid;
  }

  @Override
  public boolean holdsCollections() {
    return true;
  }

  @Override
  public @Nullable Object admit(Object value, @Nullable Object admitted) {
    List<?> before = admitted == null ? List.of() : container.elements(admitted);
    List<?> list = container.elements(value, before);
    if (list.size() > maxLength) {
      return null;
    }
    Object[] changed = null;
    for (int index = 0; index < list.size(); index++) {
      Object given = list.get(index);
      Object old = index < before.size() ? before.get(index) : null;
      Object taken = given == null || given == old ? given : element.admit(given, old);
      if (taken == null) {
        return null;
      }
      changed = taken == given ? changed : replace(list, changed, index, taken);
    }
    return changed == null ? container.freeze(value, list) : container.assemble(changed);
  }

  private static Object[] replace(
      List<?> list, Object @Nullable [] copy, int index, Object element) {
    Object[] elements = copy != null ? copy : list.toArray(new Object[0]);
    elements[index] = element;
    return elements;
  }

  @Override
  public boolean withinTolerance(Object predicted, Object actual) {
    List<?> first = container.elements(predicted);
    List<?> second = container.elements(actual);
    boolean within = first.size() == second.size();
    for (int index = 0; within && index < first.size(); index++) {
      Object one = first.get(index);
      Object other = second.get(index);
      within =
          one != null && other != null && (one == other || element.withinTolerance(one, other));
    }
    return within;
  }

  @Override
  public int compare(Object one, Object other) {
    List<?> first = container.elements(one);
    List<?> second = container.elements(other);
    for (int index = 0; index < Math.min(first.size(), second.size()); index++) {
      int order = element.compare(first.get(index), second.get(index));
      if (order != 0) {
        return order;
      }
    }
    return first.size() - second.size();
  }

  @Override
  public @Nullable String problem(Object value) {
    List<?> list = container.elements(value);
    if (list.size() > maxLength) {
      return Node.lengthProblem(list.size(), maxLength);
    }
    for (int index = 0; index < list.size(); index++) {
      String problem = Node.problemOf(element, list.get(index));
      if (problem != null) {
        return container.step(index) + problem;
      }
    }
    return null;
  }

  @Override
  public void differences(String prefix, Object predicted, Object actual, List<Difference> found) {
    if (predicted == actual) {
      return;
    }
    List<?> first = container.elements(predicted);
    List<?> second = container.elements(actual);
    if (first.size() != second.size()) {
      found.add(new Difference(prefix, predicted, actual));
      return;
    }
    for (int index = 0; index < first.size(); index++) {
      Node.differencesOf(
          element, prefix + container.step(index), first.get(index), second.get(index), found);
    }
  }

  @Override
  public boolean holdsIds() {
    return element.holdsIds();
  }

  @Override
  public Object mapIds(Object value, UnaryOperator<EntityId> mapping) {
    List<?> list = container.elements(value);
    Object[] changed = null;
    for (int index = 0; index < list.size(); index++) {
      Object mapped = element.mapIds(list.get(index), mapping);
      changed = mapped == list.get(index) ? changed : replace(list, changed, index, mapped);
    }
    return changed == null ? value : container.assemble(changed);
  }

  @Override
  public Object blank() {
    return container.assemble(new Object[0]);
  }

  @Override
  public void write(Object value, BitWriter out) {
    List<?> list = container.elements(value);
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
    return container.assemble(elements.toArray());
  }
}
