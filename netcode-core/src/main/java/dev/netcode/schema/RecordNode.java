package dev.netcode.schema;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.EntityId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The node for a record. Its lanes are those of its components, one after another. */
class RecordNode implements Node {
  /**
   * A component.
   *
   * @param primitive its node again if it is of a primitive type, and otherwise null
   */
  record Part(
      String name, int index, Node node, @Nullable ScalarNode primitive, boolean ownerOnly) {
    static Part of(RecordSource.Component component, int index, Node node, boolean ownerOnly) {
      return new Part(
          component.name(),
          index,
          node,
          component.type().raw().isPrimitive() ? (ScalarNode) node : null,
          ownerOnly);
    }
  }

  final String path;
  final RecordSource.Access access;
  final Part[] parts;

  // The components that can be invalid, which leaves out integers, booleans and characters.
  private final Part[] checkedParts;
  private final Part[] partsWithIds;
  private final boolean holdsCollections;
  private final RecordSource.Maker fromBoxed;
  private final BiPredicate<Object, Object> validity;
  private final BiPredicate<Object, Object> tolerance;

  RecordNode(String path, RecordSource.Access access, List<Part> parts) {
    this.path = path;
    this.access = access;
    this.parts = parts.toArray(new Part[0]);
    checkedParts =
        parts.stream()
            .filter(part -> part.primitive() == null || part.primitive().isFloating())
            .toArray(Part[]::new);
    partsWithIds = parts.stream().filter(part -> part.node().holdsIds()).toArray(Part[]::new);
    holdsCollections = parts.stream().anyMatch(part -> part.node().holdsCollections());
    fromBoxed = access.maker(parts.stream().map(Boxed::new).collect(toImmutableList()));
    List<@Nullable Validity> checks = new ArrayList<>(Collections.nCopies(parts.size(), null));
    for (Part part : checkedParts) {
      checks.set(part.index(), new Validity(part));
    }
    validity = access.tester(checks);
    tolerance = access.tester(parts.stream().map(Closeness::new).collect(toImmutableList()));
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

  /** Returns a component of a value, boxed. */
  final @Nullable Object get(Object value, Part part) {
    ScalarNode primitive = part.primitive();
    return primitive == null
        ? access.reference(value, part.index())
        : primitive.valueOf(access.primitive(value, part.index()));
  }

  /** Returns a component of a valid value, boxed. */
  final Object require(Object value, Part part) {
    return Objects.requireNonNull(get(value, part));
  }

  @Override
  public double exactBits() {
    return Arrays.stream(parts).mapToDouble(part -> part.node().exactBits()).sum();
  }

  @Override
  public double exactLanes() {
    return Arrays.stream(parts).mapToDouble(part -> part.node().exactLanes()).sum();
  }

  @Override
  public double longestRun() {
    return Arrays.stream(parts).mapToDouble(part -> part.node().longestRun()).max().orElse(0);
  }

  @Override
  public boolean holdsMotion() {
    return Arrays.stream(parts).anyMatch(part -> part.node().holdsMotion());
  }

  @Override
  public FlatValue flatten(Flattening flattening) {
    return FlatRecord.of(this, flattening, List.of());
  }

  @Override
  public boolean isValid(Object value) {
    return validity.test(value, value);
  }

  private boolean isValid(Object value, Part part) {
    ScalarNode primitive = part.primitive();
    if (primitive != null) {
      return primitive.isFinite(access.primitive(value, part.index()));
    }
    Object component = access.reference(value, part.index());
    return component != null && part.node().isValid(component);
  }

  @Override
  public boolean holdsCollections() {
    return holdsCollections;
  }

  @Override
  public @Nullable Object admit(Object value, @Nullable Object admitted) {
    if (!holdsCollections) {
      return isValid(value) ? value : null;
    }
    Object[] arguments = null;
    for (Part part : checkedParts) {
      if (!part.node().holdsCollections()) {
        if (!isValid(value, part)) {
          return null;
        }
        continue;
      }
      Object given = get(value, part);
      Object before = admitted == null ? null : get(admitted, part);
      Object taken = given == null || given == before ? given : part.node().admit(given, before);
      if (taken == null) {
        return null;
      }
      arguments = taken == given ? arguments : replace(value, arguments, part, taken);
    }
    return arguments == null ? value : construct(arguments);
  }

  @Override
  public boolean withinTolerance(Object predicted, Object actual) {
    return tolerance.test(predicted, actual);
  }

  @Override
  public int compare(Object one, Object other) {
    for (Part part : parts) {
      int order = part.node().compare(require(one, part), require(other, part));
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  @Override
  public @Nullable String problem(Object value) {
    for (Part part : checkedParts) {
      String problem = Node.problemOf(part.node(), get(value, part));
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
      Node.differencesOf(part.node(), name, get(predicted, part), get(actual, part), found);
    }
  }

  @Override
  public boolean holdsIds() {
    return partsWithIds.length > 0;
  }

  @Override
  public Object mapIds(Object value, UnaryOperator<EntityId> mapping) {
    Object[] arguments = null;
    for (Part part : partsWithIds) {
      Object component = require(value, part);
      Object mapped = part.node().mapIds(component, mapping);
      arguments = mapped == component ? arguments : replace(value, arguments, part, mapped);
    }
    return arguments == null ? value : construct(arguments);
  }

  /** Puts one component among the arguments for a copy of a value, which it makes if need be. */
  private Object[] replace(
      Object value, Object @Nullable [] arguments, Part part, Object component) {
    Object[] all =
        arguments != null
            ? arguments
            : Arrays.stream(parts).map(each -> get(value, each)).toArray();
    all[part.index()] = component;
    return all;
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
      part.node().write(require(value, part), out);
    }
  }

  @Override
  public Object read(BitReader in) {
    return build(node -> node.read(in));
  }

  private Object build(Function<Node, Object> source) {
    Object[] arguments = new Object[parts.length];
    for (int index = 0; index < arguments.length; index++) {
      arguments[index] = source.apply(parts[index].node());
    }
    return construct(arguments);
  }

  private Object construct(Object[] boxed) {
    return fromBoxed.make(new long[0], 0, boxed);
  }

  /** Takes a constructor's argument from an array of boxed components. */
  private record Boxed(Part part) implements RecordSource.Argument {
    @Override
    public long primitive(long[] lanes, int offset, Object[] boxed) {
      return Objects.requireNonNull(part.primitive()).laneOf(boxed[part.index()]);
    }

    @Override
    public Object reference(long[] lanes, int offset, Object[] boxed) {
      return boxed[part.index()];
    }
  }

  /** Tests that a component of the first record is valid, and ignores the second record. */
  private record Validity(Part part) implements RecordSource.PairTest {
    @Override
    public boolean testPrimitives(long value, long unused) {
      return Objects.requireNonNull(part.primitive()).isFinite(value);
    }

    @Override
    public boolean testReferences(@Nullable Object value, @Nullable Object unused) {
      return value != null && part.node().isValid(value);
    }
  }

  /** Tests that a component of two records is within its tolerance. */
  private record Closeness(Part part) implements RecordSource.PairTest {
    @Override
    public boolean testPrimitives(long one, long other) {
      return Objects.requireNonNull(part.primitive()).lanesWithinTolerance(one, other);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The same object needs no comparison.
    public boolean testReferences(@Nullable Object one, @Nullable Object other) {
      return one != null
          && other != null
          && (one == other || part.node().withinTolerance(one, other));
    }
  }
}
