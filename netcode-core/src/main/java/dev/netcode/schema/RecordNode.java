package dev.netcode.schema;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.EntityId;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The node for a record. Its lanes are those of its components, one after another. */
class RecordNode implements Node {
  /**
   * A component.
   *
   * @param accessor {@code (Object) T}
   * @param boxedAccessor {@code (Object) Object}
   */
  record Part(
      String name,
      Node node,
      boolean ownerOnly,
      MethodHandle accessor,
      MethodHandle boxedAccessor) {
    static Part of(RecordReflection.Member member, Node node, boolean ownerOnly) {
      MethodHandle accessor = member.accessor();
      return new Part(
          member.name(), node, ownerOnly, accessor, accessor.asType(accessor.type().generic()));
    }

    Object in(Object record) {
      return MethodHandleComposer.apply(boxedAccessor, record);
    }

    Class<?> carrier() {
      return accessor.type().returnType();
    }
  }

  private final String path;
  private final MethodHandle constructor;
  private final MethodHandle spreadConstructor;
  private final List<Part> parts;
  private final int[] partsWithIds;

  RecordNode(String path, MethodHandle constructor, List<Part> parts) {
    this.path = path;
    this.constructor = constructor;
    this.parts = List.copyOf(parts);
    partsWithIds =
        IntStream.range(0, parts.size())
            .filter(index -> parts.get(index).node().holdsIds())
            .toArray();
    MethodHandle spread = constructor.asSpreader(Object[].class, parts.size());
    spreadConstructor = spread.asType(spread.type().generic());
  }

  /**
   * Converts what a record's constructor threw at a peer's values, so that the packet is dropped.
   */
  static MalformedException refusal(String path, Throwable thrown) {
    if (thrown instanceof VirtualMachineError error) {
      throw error;
    }
    return thrown instanceof MalformedException malformed
        ? malformed
        : new MalformedException(
            "a constructor in " + path + " threw " + thrown.getClass().getSimpleName());
  }

  List<Part> parts() {
    return parts;
  }

  @Override
  public double exactBits() {
    return parts.stream().mapToDouble(part -> part.node().exactBits()).sum();
  }

  @Override
  public FlatValue flatten(Flattening flattening) {
    List<LaneBinding> bindings = new ArrayList<>();
    List<MethodHandle> packs = new ArrayList<>();
    List<MethodHandle> unpacks = new ArrayList<>();
    List<MethodHandle> widens = new ArrayList<>();
    int exactSize = 0;
    for (Part part : parts) {
      FlatValue flat =
          part.ownerOnly() && flattening != Flattening.EXACT
              ? withoutLanes(part)
              : part.node().flatten(flattening);
      int offset = bindings.size();
      packs.add(
          filterArguments(
              MethodHandleComposer.shifted(flat.pack(), 2, offset), 0, nonNullAccessor(part)));
      unpacks.add(MethodHandleComposer.shifted(flat.unpack(), 1, offset));
      widens.add(
          MethodHandleComposer.shifted(
              MethodHandleComposer.shifted(flat.widen(), 1, offset), 3, exactSize));
      flat.bindings().forEach(binding -> bindings.add(binding.under("." + part.name())));
      exactSize += flat.exactSize();
    }
    return new FlatValue(
        bindings,
        exactSize,
        MethodHandleComposer.sequence(packs, Object.class, long[].class, int.class),
        MethodHandleComposer.construct(constructor, unpacks, long[].class, int.class),
        MethodHandleComposer.sequence(widens, long[].class, int.class, long[].class, int.class));
  }

  /** Flattens an owner-only component for other clients, who always read it as blank. */
  private static FlatValue withoutLanes(Part part) {
    FlatValue exact = part.node().flatten(Flattening.EXACT);
    int size = exact.exactSize();
    MethodHandle blank = MethodHandles.constant(part.carrier(), part.node().blank());
    return new FlatValue(
        List.of(),
        size,
        MethodHandles.empty(exact.pack().type()),
        MethodHandles.dropArguments(blank, 0, long[].class, int.class),
        MethodHandleComposer.widener(
            (lanes, offset, target, start) -> Arrays.fill(target, start, start + size, 0)));
  }

  private MethodHandle nonNullAccessor(Part part) {
    String name = path + "." + part.name();
    return part.carrier().isPrimitive()
        ? part.accessor()
        : filterReturnValue(
            part.accessor(),
            MethodHandleComposer.map(value -> MethodHandleComposer.requireNonNull(value, name)));
  }

  @Override
  public MethodHandle validator() {
    List<MethodHandle> tests = new ArrayList<>();
    for (Part part : parts) {
      MethodHandle test = part.node().validator();
      if (!part.carrier().isPrimitive()) {
        test = MethodHandleComposer.both(MethodHandleComposer.test(Objects::nonNull), test);
      }
      tests.add(filterReturnValue(part.accessor(), test));
    }
    return MethodHandleComposer.all(tests, Object.class);
  }

  @Override
  public MethodHandle comparer() {
    List<MethodHandle> tests = new ArrayList<>();
    for (Part part : parts) {
      MethodHandle test = part.node().comparer();
      if (!part.carrier().isPrimitive()) {
        test =
            MethodHandleComposer.both(
                MethodHandleComposer.pairTest((first, second) -> first != null && second != null),
                test);
      }
      tests.add(filterArguments(test, 0, part.accessor(), part.accessor()));
    }
    return MethodHandleComposer.all(tests, Object.class, Object.class);
  }

  @Override
  public @Nullable String problem(Object value) {
    for (Part part : parts) {
      String problem = Node.problemOf(part.node(), part.in(value));
      if (problem != null) {
        return "." + part.name() + problem;
      }
    }
    return null;
  }

  @Override
  public void differences(String prefix, Object predicted, Object actual, List<Difference> found) {
    for (Part part : parts) {
      String name = prefix.isEmpty() ? part.name() : prefix + "." + part.name();
      Node.differencesOf(part.node(), name, part.in(predicted), part.in(actual), found);
    }
  }

  @Override
  public boolean holdsIds() {
    return partsWithIds.length > 0;
  }

  @Override
  public Object mapIds(Object value, UnaryOperator<EntityId> mapping) {
    Object[] arguments = null;
    for (int index : partsWithIds) {
      Object component = parts.get(index).in(value);
      Object mapped = parts.get(index).node().mapIds(component, mapping);
      if (mapped != component) {
        if (arguments == null) {
          arguments = parts.stream().map(part -> part.in(value)).toArray();
        }
        arguments[index] = mapped;
      }
    }
    return arguments == null ? value : MethodHandleComposer.apply(spreadConstructor, arguments);
  }

  @Override
  public Object blank() {
    return blankOf(path, () -> build(Node::blank));
  }

  /** Makes a blank value, and explains the failure if a constructor rejects zeros. */
  static <T> T blankOf(String path, Supplier<T> maker) {
    try {
      return maker.get();
    } catch (RuntimeException exception) {
      throw new IllegalArgumentException(
          path + " cannot be blank. Let its constructor accept zero in every component.",
          exception);
    }
  }

  @Override
  public void write(Object value, BitWriter out) {
    for (Part part : parts) {
      part.node().write(part.in(value), out);
    }
  }

  @Override
  public Object read(BitReader in) {
    return build(node -> node.read(in));
  }

  private Object build(Function<Node, Object> source) {
    Object[] arguments = new Object[parts.size()];
    for (int index = 0; index < arguments.length; index++) {
      arguments[index] = source.apply(parts.get(index).node());
    }
    return MethodHandleComposer.apply(spreadConstructor, arguments);
  }
}
