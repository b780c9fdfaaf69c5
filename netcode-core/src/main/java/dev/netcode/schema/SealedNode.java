package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.EntityId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The node for a sealed interface. Its lanes are the number of the case, and then those of every
 * case, of which all but the present one are zero. So a lane always means the same field, whichever
 * case came before it.
 */
final class SealedNode implements Node {
  private final Class<?>[] types;
  private final String[] names;
  private final Node[] cases;
  private final Quantizer.Choice choice;
  private final boolean holdsCollections;
  private final boolean holdsIds;

  SealedNode(List<Class<?>> types, String[] names, List<Node> cases) {
    this.names = names;
    this.types = types.toArray(new Class<?>[0]);
    this.cases = cases.toArray(new Node[0]);
    choice = Quantizer.Choice.of(cases.size());
    holdsCollections = cases.stream().anyMatch(Node::holdsCollections);
    holdsIds = cases.stream().anyMatch(Node::holdsIds);
  }

  private int caseOf(Object value) {
    int index = 0;
    while (index < types.length - 1 && !types[index].isInstance(value)) {
      index++;
    }
    return index;
  }

  @Override
  public double exactBits() {
    return choice.bits() + Arrays.stream(cases).mapToDouble(Node::exactBits).sum();
  }

  @Override
  public double exactLanes() {
    return 1 + Arrays.stream(cases).mapToDouble(Node::exactLanes).sum();
  }

  @Override
  public double longestRun() {
    return Arrays.stream(cases).mapToDouble(Node::longestRun).max().orElse(0);
  }

  @Override
  public boolean holdsMotion() {
    return Arrays.stream(cases).anyMatch(Node::holdsMotion);
  }

  @Override
  public FlatValue flatten(Flattening flattening) {
    FlatValue[] flats = new FlatValue[cases.length];
    int[] offsets = new int[cases.length];
    int[] exactOffsets = new int[cases.length];
    List<LaneBinding> all = new ArrayList<>();
    int exactLanes = 1;
    for (int index = 0; index < cases.length; index++) {
      flats[index] = cases[index].flatten(flattening);
      offsets[index] = 1 + all.size();
      exactOffsets[index] = exactLanes;
      String prefix = "." + names[index];
      flats[index].bindings.forEach(binding -> all.add(binding.under(prefix)));
      exactLanes += flats[index].exactSize;
    }
    all.add(
        0,
        LaneBinding.of(
            ".case", choice.bits(), Lane.Shape.SYMBOL, LaneBinding.Kind.CASE, 1 + all.size()));
    return new FlatValue(all, exactLanes) {
      @Override
      void pack(Object value, long[] lanes, int offset) {
        int index = caseOf(value);
        Arrays.fill(lanes, offset, offset + size, 0);
        lanes[offset] = choice.encode(index);
        flats[index].pack(value, lanes, offset + offsets[index]);
      }

      @Override
      Object unpack(long[] lanes, int offset, Object[] bulk) {
        int index = choice.ordinal(choice.decode(lanes[offset]));
        return flats[index].unpack(lanes, offset + offsets[index], bulk);
      }

      @Override
      void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
        Arrays.fill(exact, exactOffset, exactOffset + exactSize, 0);
        exact[exactOffset] = choice.decode(lanes[offset]);
        int index = choice.ordinal(exact[exactOffset]);
        flats[index].widen(
            lanes, offset + offsets[index], exact, exactOffset + exactOffsets[index]);
      }
    };
  }

  @Override
  public boolean isValid(Object value) {
    return cases[caseOf(value)].isValid(value);
  }

  @Override
  public boolean holdsCollections() {
    return holdsCollections;
  }

  @Override
  public @Nullable Object admit(Object value, @Nullable Object admitted) {
    int index = caseOf(value);
    return cases[index].admit(value, types[index].isInstance(admitted) ? admitted : null);
  }

  @Override
  public boolean withinTolerance(Object predicted, Object actual) {
    int index = caseOf(predicted);
    return types[index].isInstance(actual) && cases[index].withinTolerance(predicted, actual);
  }

  @Override
  public int compare(Object one, Object other) {
    int index = caseOf(one);
    return types[index].isInstance(other)
        ? cases[index].compare(one, other)
        : index - caseOf(other);
  }

  @Override
  public @Nullable String problem(Object value) {
    int index = caseOf(value);
    String problem = cases[index].problem(value);
    return problem == null ? null : "." + names[index] + problem;
  }

  @Override
  public void differences(String path, Object predicted, Object actual, List<Difference> found) {
    int index = caseOf(predicted);
    if (types[index].isInstance(actual)) {
      String name = (path.isEmpty() ? "" : path + ".") + names[index];
      cases[index].differences(name, predicted, actual, found);
    } else {
      found.add(new Difference(path, predicted, actual));
    }
  }

  @Override
  public boolean holdsIds() {
    return holdsIds;
  }

  @Override
  public Object mapIds(Object value, UnaryOperator<EntityId> mapping) {
    return cases[caseOf(value)].mapIds(value, mapping);
  }

  @Override
  public Object blank() {
    return cases[0].blank();
  }

  @Override
  public void write(Object value, BitWriter out) {
    int index = caseOf(value);
    out.write(index, choice.bits());
    cases[index].write(value, out);
  }

  @Override
  public Object read(BitReader in) {
    int index = (int) in.read(choice.bits());
    if (index >= cases.length) {
      throw new MalformedException("a sealed type has no such case");
    }
    return cases[index].read(in);
  }
}
