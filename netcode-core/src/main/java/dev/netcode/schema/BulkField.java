package dev.netcode.schema;

import dev.netcode.bits.MalformedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A long component of a state, such as a bag or a name, that is kept beside the row instead of in
 * it. States are immutable, so one comparison of references shows that it has not changed, and then
 * it costs nothing. Immutable.
 */
public final class BulkField {
  /** The most that a row's own lanes may take, so that a row always fits a datagram. */
  static final int MAX_ROW_BYTES = 900;

  // A string or a collection of up to this many lanes is cheaper in the row.
  private static final int MAX_INLINE_LANES = 16;

  final ComponentPath component;
  final CollectionNode collection;
  private final FlatValue exactElement;
  private final Blender blender;

  private BulkField(ComponentPath component) {
    this.component = component;
    Node node = component.node();
    collection =
        node instanceof CollectionNode own
            ? own
            : new CollectionNode(component.name(), 1, node, new Container.OfOne(node));
    exactElement = collection.element().flatten(Flattening.EXACT);
    blender = new Blender(collection.elementBindings(exactElement, Flattening.EXACT));
  }

  /**
   * Chooses a state's bulk fields. Long strings and collections come first, except those of
   * vectors, rotations or angles, which move better in the row, where they are forecast and
   * smoothed. Then the largest components leave until the row fits.
   *
   * @param pinned the components that must stay in the row
   */
  static List<BulkField> choose(Node root, List<ComponentPath> all, List<ComponentPath> pinned) {
    List<ComponentPath> chosen = new ArrayList<>();
    for (ComponentPath each : all) {
      Node node = each.node();
      if (!(node instanceof RecordNode)
          && node.longestRun() > MAX_INLINE_LANES
          && !node.holdsMotion()) {
        chosen.add(each);
      }
    }
    while (root.exactBits() - bitsOf(chosen) > MAX_ROW_BYTES * Byte.SIZE) {
      ComponentPath largest =
          all.stream()
              .filter(each -> pinned.stream().noneMatch(each::covers))
              .filter(each -> chosen.stream().noneMatch(taken -> taken.covers(each)))
              .max(
                  Comparator.comparingDouble(
                      each ->
                          each.node().exactBits()
                              - bitsOf(
                                  List.of(
                                      chosen.stream()
                                          .filter(each::covers)
                                          .toArray(ComponentPath[]::new)))))
              .orElseThrow(IllegalStateException::new);
      chosen.removeIf(largest::covers);
      chosen.add(largest);
    }
    return List.of(
        all.stream().filter(chosen::contains).map(BulkField::new).toArray(BulkField[]::new));
  }

  private static double bitsOf(List<ComponentPath> components) {
    return components.stream().mapToDouble(each -> each.node().exactBits()).sum();
  }

  /** Returns its path, such as {@code Hero.bag}. */
  public String name() {
    return component.name();
  }

  /** Returns its value in a valid state. */
  public Object in(Object state) {
    return component.in(state);
  }

  /**
   * Blends two values as their lanes would blend, for a share from 0 up to but not including 1.
   * Either may be a {@link BulkValue}.
   */
  public Object blend(Object from, Object to, float share) {
    if (from == to || share <= 0 || !blender.blendsAny()) {
      return from;
    }
    try {
      List<?> first = collection.container().elements(BulkValue.resolve(from));
      List<?> second = collection.container().elements(BulkValue.resolve(to));
      return first.size() == second.size() ? blendElements(from, first, second, share) : from;
    } catch (MalformedException refusedByItsConstructor) {
      // Making the state meets the same refusal, and reports it.
      return from;
    }
  }

  private Object blendElements(Object from, List<?> first, List<?> second, float share) {
    Object[] elements = first.toArray(new Object[0]);
    long[] start = new long[exactElement.size];
    long[] end = new long[start.length];
    boolean changed = false;
    for (int index = 0; index < elements.length; index++) {
      if (elements[index] != second.get(index)) {
        exactElement.pack(elements[index], start, 0);
        exactElement.pack(second.get(index), end, 0);
        blender.blend(start, end, share, end);
        if (!Arrays.equals(start, end)) {
          elements[index] = BulkValue.unpack(exactElement, end, name());
          changed = true;
        }
      }
    }
    return changed ? collection.container().assemble(elements) : from;
  }
}
